// Findings judge groups of blocks, not lines. One line may allocate both objects and their
// container, and one wrapper may serve callers that have nothing in common.
#ifndef HEAPSHAPE_MODEL_GROUPS_H
#define HEAPSHAPE_MODEL_GROUPS_H

#include "report/model/model.h"

// What the blocks are.
struct sort {
    enum container container;
    const char *type;         // NULL if it is not known
    bool is_copy;             // of a value that exists
    bool has_dictionary;      // a runtime's instance that keeps its fields in a table
    bool is_runtime_object;   // a runtime has named its type
    const char *suballocator; // for slabs: what to tell the user
};

enum holder_kind { HOLDER_NONE, HOLDER_BLOCK, HOLDER_STATIC, HOLDER_STACK };

struct holder {
    enum holder_kind kind;
    const struct group *group; // for a block
    const struct frame *data;  // for static data
};

// Who pointed to the blocks, at the census that tells most. Shares are pointers for each live
// block.
struct linkage {
    double live;
    double links;      // from blocks of the same group
    bool has_pointers; // the blocks themselves hold some

    struct holder array; // the one that comes nearest to holding each block once
    double array_share;  // of all arrays together
    double best_array_share;
    double array_fanout; // pointers in each of its blocks
    unsigned stride;
    double close_share;   // negative if unknown
    uint64_t widest_peer; // the largest of the other types that share the array's slots, or 0

    const struct group *owner; // small blocks that point to a few each
    double owner_share;
    bool points_back;
};

// The group's part of one census's sample; see struct format_repeats.
struct repeats {
    double blocks, texts, distinct, rare[3];
};

// The user's line that led to a free, and what that called. Both are NULL if unknown.
struct release {
    const struct location *location, *via;
};

struct group {
    size_t index; // in model.groups
    struct callsite *callsite;
    const struct location
        *location; // the callsite's, or the caller that tells these from its others
    const struct location *via, *inside;
    struct release release; // of one of the blocks
    bool is_in_dependency;
    struct sort sort;

    uint64_t allocations, bytes, frees, peak_bytes;
    uint64_t loading_allocations; // made while importing a script
    size_t site_count;
    bool has_word_sizes; // each site's mean size is a whole number of words
    struct shape shape;
    struct live_count live;

    uint64_t outgrown; // blocks that gave way to a larger one of the same array
    uint64_t replaced; // by realloc or by a larger block, and so never freed as such
    bool is_reallocated;
    struct linkage linkage;
    bool is_pointed_to_twice; // at any census
    struct unused unused;
    struct repeats repeats;
    double copy_checks, true_copies; // see struct format_copy_check
};

// Gives each selected site its group.
void groups_form(struct model *model);

static inline struct language *group_language(const struct group *group) {
    return location_language(group->location);
}

static inline bool groups_share_line(const struct group *a, const struct group *b) {
    return locations_share_line(a->location, b->location);
}

// Whether many of the blocks are steps of growing arrays.
static inline bool group_is_growing(const struct group *group) {
    return 3 * group->outgrown >= group->allocations;
}

static inline bool group_has_one_size(const struct group *group) {
    return group->shape.min_size == group->shape.max_small_size;
}

// No line of the user's would change what an interpreter's start or an import does.
static inline bool group_is_loading(const struct group *group) {
    return frame_is_interpreter(group->location->frame) ||
           2 * group->loading_allocations > group->allocations;
}

#endif
