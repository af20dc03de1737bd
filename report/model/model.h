// Everything that a report says about a profile. Renderers print it and compute nothing.
#ifndef HEAPSHAPE_MODEL_MODEL_H
#define HEAPSHAPE_MODEL_MODEL_H

#include "report/base/pattern.h"
#include "report/model/counters.h"
#include "report/profile/profile.h"

struct selection {
    enum weight sort;
    const char *process;                // a pid or a program's name; NULL for all
    const struct process *only_process; // overrides `process`
    VECTOR(struct pattern *) focus;
    VECTOR(struct pattern *) skip, own; // must be the same for all models of one profile
};

// Estimates, from samples scaled to the exact totals. The extremes are exact.
struct shape {
    double sizes[FORMAT_SIZE_BUCKETS];
    double lifetimes[FORMAT_LIFETIME_BUCKETS];
    uint64_t min_size, max_size;
    double overhead_bytes; // of all blocks ever allocated
    double small_blocks, small_bytes, small_overhead_bytes;
    uint64_t max_small_size;
    double outgrown_blocks, outgrown_bytes; // small ones that a larger block replaced
};

// How many blocks were live together in one process, at least.
struct live_count {
    uint64_t most;
    double now; // while a moment is being added up
};

// What became of the contents of some blocks that were followed, scaled up to all of them.
struct unused {
    size_t sites;  // that had such blocks
    double weight; // the bytes that those sites held
    double unchanged, spare;
};

struct callsite {
    struct table_entry entry;
    struct {
        const void *where; // the file's name, or else the frame
        uint32_t line;
        uint32_t layer;
    } key;
    const struct location *location;
    const struct location *via;    // what the heaviest stack's line called, if not malloc itself
    const struct location *inside; // that stack's line in a dependency, or NULL
    const struct location *caller; // if `location` has no name: the nearest that has one
    size_t index;                  // in model.callsites
    struct counters counters;
    struct shape shape;
    uint64_t peak_overhead_bytes; // estimated
    uint64_t
        uncopied_bytes; // part of `bytes` again at each realloc, though they stayed as they were
    struct live_count live;
    struct unused unused;
    VECTOR(struct stack_use *) stacks; // heaviest first
};

struct stack_use {
    const struct stack *stack;
    struct callsite *callsite;       // NULL if the stack is not selected
    const struct location *location; // on the callsite's line; inlining gives a line several
    const struct location *via, *inside;
    struct counters counters;
    bool is_placed;
    bool is_in_dependency; // a library that the callsite's line called does the allocating
    bool is_loading;       // its callsite is importing a script
};

// The heap, or one pool.
struct layer_use {
    const char *name; // NULL for the heap
    struct counters totals;
    VECTOR(struct callsite *) callsites; // heaviest first
};

// A site with the frees that other threads made of its blocks.
struct site_use {
    struct stack_use *stack; // NULL if the site is remote, or not selected
    struct group *group;
    uint64_t live_blocks, live_bytes, peak_bytes;
    bool has_remote_frees;
    double overhead_bytes;
};

struct process_use {
    const struct process *process;
    struct site_use *sites; // by position - 1
    struct counters totals; // of the heap
};

struct region_use {
    const char *name;
    struct format_region sums;
};

// Without the first two sorts, the numbers are too low: the profile is incomplete.
enum notice_kind {
    NOTICE_LOSS,       // calls that heapshape can count were lost
    NOTICE_BLIND_SPOT, // the program has an allocator that heapshape cannot see into
    NOTICE_REMARK,
};

struct notice {
    enum notice_kind kind;
    const char *text;
};

typedef VECTOR(struct notice) notice_list;

typedef VECTOR(struct finding *) finding_list;

// Figures that are unknown are 0.
struct summary {
    size_t run_count;
    size_t stack_count;
    const struct process_use *first;   // the one that started first
    const struct process *main;        // what that one became by exec, which names the run
    const struct process_use *highest; // the one with the highest peak
    bool is_peak_approximate;
    uint64_t peak_overhead_bytes; // estimated
    uint64_t peak_rss_bytes;      // of `highest`, less our own memory; estimated
    double turnover;              // bytes allocated over the sum of the processes' peaks
    uint64_t growing_bytes;       // allocated at callsites that mostly realloc
    uint64_t wall_ns;
    struct ending ending;
};

struct model {
    const struct profile *profile;
    const struct selection *selection;
    VECTOR(struct process_use) processes; // in order of starting
    struct stack_use *stacks;             // by stack index
    VECTOR(struct callsite *) callsites;  // of all layers
    struct table callsite_table;
    VECTOR(struct layer_use) layers; // as in the profile; the heap is first
    VECTOR(struct region_use) regions;
    VECTOR(struct group *) groups;
    VECTOR(struct arrays *) arrays;
    finding_list findings; // left for findings/ to fill in: warnings first, then by cost
    struct summary summary;
    notice_list notices; // in order of kind
    bool has_own_code;   // some callsite is the user's
    bool is_complete;
    bool is_partial_view; // there are signs of memory that does not pass through malloc
};

// Ends the tool if the selection matches no process.
struct model *model_build(const struct profile *profile, const struct selection *selection);

static inline const struct layer_use *model_heap(const struct model *model) {
    return &model->layers.items[0];
}

// The heap for NULL. Ends the tool if there is no such pool.
const struct layer_use *model_layer_named(const struct model *model, const char *pool);

// Says on standard error why the profile is incomplete, for output that has no place for that or
// that may not be read.
void model_complain_of_gaps(notice_list notices);

// The sum of the callsites that a list of the `first` heaviest leaves out.
struct counters model_sum_from(const struct layer_use *layer, size_t first);

// The stack or group of the site at a position, if that is selected.
struct stack_use *model_stack_at(const struct model *model, const struct process_use *use,
                                 format_id site);
struct group *model_group_at(const struct process_use *use, format_id site);

#endif
