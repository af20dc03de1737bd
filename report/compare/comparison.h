// What changed between two profiles. Renderers print it and compute nothing.
#ifndef HEAPSHAPE_COMPARE_COMPARISON_H
#define HEAPSHAPE_COMPARE_COMPARISON_H

#include "report/compare/identity.h"
#include "report/findings/finding.h"

struct callsite_change {
    const struct callsite *sides[SIDE_COUNT]; // one is NULL if it came or went
    int64_t of[COUNTER_COUNT];                // new minus old
    int64_t weights[WEIGHT_COUNT];
    bool is_changed; // in a weight: whether mremap moves a block differs from run to run
    double size;     // for ranking
};

// The heap, or the pools of one name.
struct layer_change {
    const char *name;
    const struct layer_use *sides[SIDE_COUNT]; // an empty one where the pool is missing
    int64_t of[COUNTER_COUNT];
    VECTOR(struct callsite_change) callsites; // the largest changes first
    size_t changed_count;
};

enum fate { FATE_FIXED, FATE_NEW, FATE_REMAINING, FATE_COUNT };

extern const char *const fate_names[FATE_COUNT];

struct finding_change {
    const struct finding *sides[SIDE_COUNT];
};

// One total, for people.
struct figure {
    const char *label;
    uint64_t sides[SIDE_COUNT];
    bool is_bytes;
    bool is_estimate;
    bool is_headline;
};

typedef VECTOR(struct figure) figure_list;

struct comparison {
    const struct model *models[SIDE_COUNT];
    VECTOR(struct layer_change) layers; // the heap is first
    VECTOR(struct finding_change) findings[FATE_COUNT];
    int64_t peak_overhead_bytes; // estimated
    notice_list notices; // a loss is any reason why a profile does not stand for a whole run
    bool is_complete;
};

// Ends the tool if the two merge different numbers of runs.
const struct comparison *comparison_build(const struct model *old, const struct model *new);

// The side to show: the new one, unless there is none.
#define LATEST(change) ((change)->sides[AFTER] ? (change)->sides[AFTER] : (change)->sides[BEFORE])

// "new", "gone", "changed" or "same".
const char *callsite_change_status(const struct callsite_change *change);

// The layer's totals that are not zero on both sides.
figure_list comparison_figures(const struct comparison *comparison,
                               const struct layer_change *layer);

#endif
