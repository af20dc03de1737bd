// A costly pattern, with its evidence and what to do. docs/findings.md gives the thresholds.
#ifndef HEAPSHAPE_ANALYSIS_FINDING_H
#define HEAPSHAPE_ANALYSIS_FINDING_H

#include "report/analysis/model.h"

enum finding_kind {
    FINDING_BOXED_ARRAY,
    FINDING_LINKED_NODES,
    FINDING_SMALL_OBJECTS,
    FINDING_TEMPORARIES,
    FINDING_LINEAR_GROWTH,
    FINDING_GEOMETRIC_GROWTH,
    FINDING_KIND_COUNT,
};

extern const char *const finding_kind_names[FINDING_KIND_COUNT];

enum holder_kind { HOLDER_NONE, HOLDER_BLOCK, HOLDER_STATIC, HOLDER_STACK };

struct holder {
    enum holder_kind kind;
    const struct callsite *callsite; // for a block
    const struct frame *data;        // for static data
};

// Blocks that the finding's objects point to, directly or in turn, and that go with them.
struct nested_objects {
    const struct callsite *callsite;
    uint64_t blocks;
    uint64_t mean_size;
    unsigned depth; // 1 if the objects point to them directly
};

enum layout { LAYOUT_VALUES, LAYOUT_BUFFER, LAYOUT_TAGGED };

// Byte figures are estimates, and include the nested objects.
struct object_evidence {
    uint64_t min_size, max_size;
    uint64_t data_bytes, overhead_bytes, pointer_bytes;
    uint64_t flat_bytes; // after the fix
    enum layout layout;
    struct holder holder;
    VECTOR(struct holder) outer_holders; // what holds the holder, and so on
    VECTOR(struct nested_objects) nested;
    unsigned stride;    // between the holder's pointers; 0 if unknown
    double close_share; // of neighbouring elements that lie close in memory; negative if unknown
    double links;       // pointers from each node to others
    double short_share; // for temporaries: of the callsite's blocks
};

// Steps of like sizes; the sizes are their means.
struct growth_step {
    uint64_t old_size, new_size;
    uint64_t count, old_bytes;
    uint64_t moves[FORMAT_MOVES];
    uint64_t copied_bytes;
    uint64_t starts;
    unsigned old_class, new_class;
};

struct growth_evidence {
    bool is_by_copy; // allocate, copy, free; else realloc
    double factor;   // 0 for linear growth
    uint64_t step_bytes;
    uint64_t arrays, steps;
    uint64_t moves[FORMAT_MOVES];
    uint64_t copied_bytes, remapped_bytes;
    uint64_t always_copied_bytes;            // under an allocator that never extends or remaps
    uint64_t doubling_bytes, doubling_steps; // the most that doubling would copy
    uint64_t final_bytes;                    // of all arrays together
    uint64_t low_final_size, median_final_size, high_final_size, max_final_size; // 10%, 50%, 90%
    uint64_t reserve_bytes;                 // 0 unless many arrays end up alike
    VECTOR(uint64_t) sizes;                 // the first that a typical array takes
    VECTOR(struct growth_step) staircase;   // by size
    VECTOR(const struct callsite *) others; // more lines that grow the same arrays
};

// One line of the explanation. With a callsite, it shows that line's place and source.
struct finding_row {
    const char *label; // empty if it continues the row before
    const char *text;
    const struct callsite *callsite;
};

struct finding {
    enum finding_kind kind;
    bool is_warning;
    const struct callsite *callsite;
    uint64_t blocks; // live together; for temporaries, in all
    uint64_t saving_bytes;
    uint64_t saving_allocations;
    uint64_t saving_copied_bytes;
    struct object_evidence *objects; // exactly one of these two is set
    struct growth_evidence *growth;

    const char *headline;
    VECTOR(struct finding_row) rows; // the evidence
    const char *advice;              // NULL if nothing needs doing
    const char *gain;
};

struct finding *finding_add(struct model *model, enum finding_kind kind,
                            const struct callsite *callsite);

// Puts the findings into words and into order.
void findings_finish(struct model *model);

static inline const char *finding_severity(const struct finding *finding) {
    return finding->is_warning ? "warning" : "note";
}

static inline double growth_copies_per_byte(const struct growth_evidence *growth) {
    return growth->final_bytes ? (double)growth->copied_bytes / (double)growth->final_bytes : 0;
}

static inline const struct counters *finding_totals(const struct model *model,
                                                    const struct callsite *callsite) {
    return &model->layers.items[callsite->key.layer].totals;
}

#endif
