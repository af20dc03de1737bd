// A costly pattern, with its evidence and what to do. docs/findings.md gives the thresholds.
//
// Each kind has one file here, which defines its `struct finding_kind`, and a row in kinds.c. A
// kind reads the model and changes nothing in it, so kinds do not depend on each other.
#ifndef HEAPSHAPE_FINDINGS_FINDING_H
#define HEAPSHAPE_FINDINGS_FINDING_H

#include "report/model/growth_rule.h"

struct finding_kind {
    const char *name;
    const char *summary;
    const char
        *family; // kinds that a sample may mistake for each other, and that `diff` takes as one
    void (*find)(const struct model *model, finding_list *findings); // adds them, fully worded
};

// Blocks that the finding's objects point to, directly or in turn, and that go with them.
struct nested_objects {
    const struct group *group;
    unsigned depth; // 1 if the objects point to them directly
};

// How small objects lie now. Byte figures are estimates, and include the nested objects.
struct object_layout {
    uint64_t data_bytes, overhead_bytes, pointer_bytes;
    uint64_t flat_bytes; // after the fix
    const char *shape;   // of what takes their place: "values", "buffer" or "tagged-union"
    struct holder holder;
    VECTOR(struct holder) outer_holders; // what holds the holder, and so on
    VECTOR(struct nested_objects) nested;
    unsigned stride;    // between the holder's pointers; 0 if unknown
    double close_share; // of neighbouring elements that lie close in memory; negative if unknown
    double links;       // pointers from each node to others
};

// A number of a kind's own, for the JSON and the page.
struct finding_figure {
    const char *name;
    double value;
    bool is_whole;
};

// One line of the explanation. With a group, it shows that line's place and source.
struct finding_row {
    const char *label; // empty if it continues the row before
    const char *text;
    const struct group *group;
};

struct finding {
    const struct finding_kind *kind;
    const struct group *group; // the heaviest, where several of one line make the finding
    bool is_warning;
    enum remedy remedy;
    uint64_t blocks; // live together; for those that die young, in all
    uint64_t min_size, max_size;

    // What the remedy saves.
    uint64_t saving_bytes;
    uint64_t saving_peak_bytes;
    uint64_t saving_allocations;
    uint64_t saving_copied_bytes;

    double cost; // only for ranking; see finding_cost

    struct object_layout *layout; // for small objects that are live together
    const struct arrays *arrays;  // for growth
    VECTOR(struct finding_figure) figures;

    const char *headline;
    VECTOR(struct finding_row) rows; // the evidence
    const char *advice;              // NULL if nothing needs doing
    const char *gain;
};

struct finding *finding_new(const struct finding_kind *kind, const struct group *group);

// In rough nanoseconds: for calls of the allocator, bytes that are held, and bytes that are moved.
double finding_cost(uint64_t calls, uint64_t held_bytes, uint64_t moved_bytes);

// The bytes saved, for thresholds and ranking. Those that leave the peak as it is count for less.
uint64_t finding_memory_gain(const struct finding *finding);

static inline const char *finding_severity(const struct finding *finding) {
    return finding->is_warning ? "warning" : "note";
}

// Of the heap, or of the pool, that the group is in.
static inline const struct counters *finding_totals(const struct model *model,
                                                    const struct group *group) {
    return &model->layers.items[group->callsite->key.layer].totals;
}

// A figure that came from a sample or a damaged file, as a count.
uint64_t finding_whole(double value);

#endif
