// Works out the rule by which arrays grew, and what that cost.
#ifndef HEAPSHAPE_MODEL_GROWTH_RULE_H
#define HEAPSHAPE_MODEL_GROWTH_RULE_H

#include "report/model/groups.h"

// Steps of like sizes; the sizes are their means.
struct growth_step {
    uint64_t old_size, new_size;
    uint64_t count, old_bytes;
    uint64_t moves[FORMAT_MOVES];
    uint64_t copied_bytes;
    uint64_t starts;
    unsigned old_class, new_class;
};

// Arrays that grow in one way, by the same lines.
struct arrays {
    const struct group *group; // the one whose steps outgrew most
    bool is_by_copy;           // allocate, copy, free; else realloc
    double factor;             // 0 for linear growth
    uint64_t step_bytes;
    uint64_t arrays, steps;
    uint64_t moves[FORMAT_MOVES];
    uint64_t copied_bytes, remapped_bytes;
    uint64_t always_copied_bytes;            // under an allocator that never extends or remaps
    uint64_t doubling_bytes, doubling_steps; // the most that doubling would copy
    uint64_t final_bytes;                    // of all arrays together
    uint64_t low_final_size, median_final_size, high_final_size, max_final_size; // 10%, 50%, 90%
    uint64_t reserve_bytes;               // 0 unless many arrays end up alike
    VECTOR(uint64_t) sizes;               // the first that a typical array takes
    VECTOR(struct growth_step) staircase; // by size
    VECTOR(const struct group *) others;  // more lines that grow the same arrays
};

// Each grows, and has a count above 0.
typedef VECTOR(struct format_resize) step_list;

// NULL if the steps look like chance: a string replaced by a longer one, say. With neither a
// factor nor a step, the arrays do grow, but by no rule.
struct arrays *growth_rule_fit(step_list steps);

static inline double arrays_copies_per_byte(const struct arrays *arrays) {
    return arrays->final_bytes ? (double)arrays->copied_bytes / (double)arrays->final_bytes : 0;
}

// A block that is resized once, as a formatted string often is, is no dynamic array.
static inline bool arrays_grow_repeatedly(const struct arrays *arrays) {
    return 2 * arrays->steps >= 3 * arrays->arrays;
}

#endif
