// All the recordings that one report covers, with their stacks merged into one tree. Strings are
// valid UTF-8, and may still hold control characters.
#ifndef HEAPSHAPE_PROFILE_PROFILE_H
#define HEAPSHAPE_PROFILE_PROFILE_H

#include "report/languages/language.h"
#include "report/profile/ending.h"
#include "report/profile/recording.h"

// How much a binary can tell.
enum name_quality { NAMES_MISSING, NAMES_EXPORTED, NAMES_SYMBOLS, NAMES_LINES };

// An allocator that is built into a binary, and that takes its memory straight from the kernel.
enum own_heap {
    OWN_HEAP_NONE,
    OWN_HEAP_GO,
    OWN_HEAP_JAVASCRIPT,
    OWN_HEAP_JEMALLOC,
    OWN_HEAP_MIMALLOC,
    OWN_HEAP_TCMALLOC,
    OWN_HEAP_COUNT
};

struct place {
    struct table_entry entry;
    const char *key;      // the build id, or what else identifies it
    const char *raw_path; // for opening it
    text_list copies;     // other paths at which the same build was loaded
    const char *path;
    const char *name;
    const struct runtime *interpreter_of; // if this is a followed runtime's own binary
    bool is_installed;    // to a script: the standard library, a package or a system library
    const char *function; // interpreted only
    struct format_place record;
    bool is_runtime; // the C, C++ or Rust runtime, or an allocator
    uint64_t first_seen_ns;
    unsigned directory; // the last profile directory that used it, from 1
    VECTOR(struct frame *) frames;

    // Filled in by symbols/.
    enum name_quality quality;
    const char *problem; // why a binary lent no names
    enum own_heap own_heap;
};

// A function at a frame. Inlining gives a frame several. Any field but `frame` may be unknown.
struct location {
    const struct frame *frame;
    const char *function;
    const char *file;
    const char *source;
    unsigned line;
    enum language_id language;
    const char *type; // what the line allocates, or the generic arguments that `function` lacks
    unsigned
        type_size; // set if the line only assigns to a pointer of `type`, and so may ask for many
    bool is_copy;  // the function is a copy constructor or a copying assignment
    bool is_standard;     // its symbol says that the standard library defines it
    const char *raw_file; // for opening it; not stored
    unsigned char role;   // cached by model/roles.c
};

static inline struct language *location_language(const struct location *location) {
    return languages[location->language];
}

// With `line`, the key of a source line: its file, or else the frame that stands for it.
static inline const void *location_where(const struct location *location) {
    return location->file && location->line ? (const void *)location->file : location->frame;
}

static inline bool locations_share_line(const struct location *a, const struct location *b) {
    return a->file && a->line ? a->file == b->file && a->line == b->line : a->frame == b->frame;
}

// A code address, a line of a script, or an address in static data. With no place, a marker.
struct frame {
    struct table_entry entry;
    struct {
        struct place *place;
        uint64_t offset;
    } key;
    bool is_data;
    bool is_named;
    unsigned directory;
    VECTOR(struct location) locations; // innermost first; never empty
};

// Markers that no file holds, one for each language. Each stands for a run of its runtime's frames.
enum { MARKER_INTERPRETERS = FORMAT_INSTRUCTION - LANGUAGE_COUNT };

static inline bool frame_is_marker(const struct frame *frame, unsigned marker) {
    return !frame->key.place && frame->key.offset == marker;
}

static inline bool frame_is_interpreter(const struct frame *frame) {
    return !frame->key.place && frame->key.offset - MARKER_INTERPRETERS < LANGUAGE_COUNT;
}

// Whether it stands for frames that were left out.
static inline bool frame_is_gap(const struct frame *frame) {
    return frame_is_marker(frame, FORMAT_CUT) || frame_is_marker(frame, FORMAT_FOLDED) ||
           frame_is_marker(frame, FORMAT_THINNED);
}

struct node {
    struct node *parent;
    struct frame *frame;
    struct stack *stacks;
    uint32_t index;    // in profile.nodes; a parent's is lower
    bool is_in_script; // it or a caller is a script's frame
    struct node *first_child;
};

struct stack {
    const struct node *leaf;
    uint32_t layer; // in profile.layers
    uint32_t index; // in profile.stacks
    struct stack *next_at_leaf;
};

struct process {
    const char *path;
    const char *program;
    text_list command;
    struct ending ending;
    bool is_named_alone; // by its file, not through its directory
    struct recording recording;
    struct place **places;             // by position - 1
    const struct stack **site_stacks;  // by position - 1; NULL for frees of unknown blocks
    uint32_t *site_instructions;       // which of its script line's each site is; else 0
    const struct node **site_releases; // the leaf of a stack that freed a site's block, or NULL
    uint32_t layers[FORMAT_LAYERS];    // from the file's numbers to the profile's

    // Filled in by lineage.c.
    struct process *successor; // what it became by exec
    text_list unrecorded;      // programs that it started, and that left no file
    text_list killed_at_start; // the same, for a known and harmless reason
    bool lacks_first;          // its run's first process has no file
};

struct profile {
    text_list directories;
    text_list unreadable; // each names a file and its fault
    text_list remarks;    // about the stored names
    VECTOR(struct process *) processes;
    VECTOR(struct node *) nodes;
    VECTOR(struct stack *) stacks;
    text_list layers; // the names of pools; the first, for the heap, is NULL
    struct frame *interpreters[LANGUAGE_COUNT]; // their markers
    struct table strings, places, frames, children, identities;
    struct frame *recent_frames[8191];
};

struct profile *profile_new(void);

// Takes over `process`, whose path, recording and state are set. What it uses is marked as the
// last directory's.
void profile_add_process(struct profile *profile, struct process *process);

// The program's name, then its arguments as a shell would take them, if they are wanted.
const char *process_command_text(const struct process *process, bool has_arguments);

const char *profile_intern(struct profile *profile, const char *bytes);

// Where in static data a census found pointers.
struct frame *profile_data_frame(const struct profile *profile, const struct process *process,
                                 const struct format_pointers *pointers);

#endif
