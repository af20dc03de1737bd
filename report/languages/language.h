// All that the tool knows of a programming language. Each has a file here, and a row in language.c.
#ifndef HEAPSHAPE_LANGUAGES_LANGUAGE_H
#define HEAPSHAPE_LANGUAGES_LANGUAGE_H

#include "preload/format.h"
#include "report/base/pattern.h"
#include "report/base/text.h"

// Stored names hold these numbers.
enum language_id { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_RUST, LANGUAGE_PYTHON, LANGUAGE_COUNT };

// What a finding can advise. docs/findings.md explains each.
enum remedy {
    REMEDY_NONE,
    REMEDY_BY_VALUE,
    REMEDY_ARENA,
    REMEDY_ONE_BUFFER,
    REMEDY_TAGGED_UNION,
    REMEDY_BY_INDEX,
    REMEDY_OPEN_ADDRESSING,
    REMEDY_COLUMNS,
    REMEDY_SLOTS,
    REMEDY_REUSE,
    REMEDY_BORROW,
    REMEDY_SHRINK,
    REMEDY_INTERN,
    REMEDY_DOUBLE,
    REMEDY_RESERVE,
    REMEDY_COUNT,
};

// The first is NULL.
extern const char *const remedy_names[REMEDY_COUNT];

// What a block is to the code that asked for it.
enum container {
    CONTAINER_UNKNOWN,
    CONTAINER_OBJECT,
    CONTAINER_SHARED, // an object behind its reference counts
    CONTAINER_NUMBER,
    CONTAINER_TEXT,
    CONTAINER_ARRAY,
    CONTAINER_TABLE, // a hash table's array
    CONTAINER_LIST_NODE,
    CONTAINER_TREE_NODE,
    CONTAINER_HASH_NODE,
    CONTAINER_CHUNK, // holds several elements, as in a deque or a B-tree
    CONTAINER_SLAB,  // another allocator's supply
};

// What one frame of a library says about the blocks that are allocated below it.
struct clue {
    enum container container;
    const char *type;  // as the language spells it
    unsigned strength; // 0 if it says nothing; the innermost of the strongest decides
    bool is_copy;      // it duplicates a value that exists
};

struct advice {
    enum remedy remedy;
    enum container container; // CONTAINER_UNKNOWN for all that have no earlier row
    const char *text;
};

// Why a runtime in a process was not followed.
struct runtime_gap {
    const char *text;   // NULL if there is no gap
    bool hides_objects; // else only its frames are missing
};

// A language whose runtime the recorder follows. Its frames are scripts' lines, not addresses.
struct runtime {
    enum format_place_kind place_kind;
    enum format_condition followed;
    const char *marker; // stands for the runtime's own native frames

    struct pattern binaries;          // the names of the runtime's own files
    struct pattern installed_scripts; // paths that are the standard library's or a package's
    struct pattern installed_binaries;
    struct pattern loader_scripts; // what runs below these is start-up or an import

    struct pattern launcher_lines; // with which an installer's script calls its application
    struct pattern array_binaries; // whose blocks of malloc's are numeric arrays
    const char *array_type;
    struct pattern copying_lines; // the runtime's own frames have no names to go by

    // Whether a script was compiled from text that is in no file. `outermost` is the program's own.
    bool (*is_generated)(const char *file, const char *outermost);

    // The length of the start of an installed script's path that names its package; or 0.
    size_t (*package_length)(const char *path);

    // `has_library` says whether one of `libraries` was on a stack.
    struct pattern libraries;
    struct runtime_gap (*find_gap)(unsigned conditions, bool has_library);

    // Its objects, in bytes. Nearly every value is one, and nearly every field is a pointer.
    unsigned object_header, string_header, smallest_number, largest_number;
    unsigned slotted_header; // of an instance without a dictionary, with the collector's links
    enum container (*container_of)(const char *type);
};

struct language {
    struct pattern library_files;     // the standard library's, wherever its code is inlined
    struct pattern library_functions; // the same, for where the file is not known
    struct runtime *runtime;          // NULL for a compiled language

    // If set, the size that its usual array takes on outgrowing another, by a rule with that
    // factor.
    uint64_t (*next_array_size)(uint64_t size);
    double array_factor;

    // `arguments` are the function's generic ones, where its name lacks them. May be NULL.
    struct clue (*read_frame)(const char *function, const char *arguments);

    const struct advice *advice; // ends with REMEDY_NONE
};

extern struct language *const languages[LANGUAGE_COUNT];

// LANGUAGE_C for native code, and for a kind that is not known.
enum language_id language_of_place(unsigned place_kind);

// NULL if the language has no such remedy.
const char *language_advice(const struct language *language, enum remedy remedy,
                            enum container container);

#endif
