// One cause gives one finding, so kinds that judge each group alone add up a line's groups.
#ifndef HEAPSHAPE_FINDINGS_LINES_H
#define HEAPSHAPE_FINDINGS_LINES_H

#include "report/findings/finding.h"

// What a group has of a pattern. All is 0 if it has none.
struct amount {
    double blocks;
    double bytes;        // of those blocks
    double wasted_bytes; // held for nothing, while they are live
};

struct line_sum {
    const struct group *heaviest;
    struct amount amount;
    double wasted_peak_bytes;
    uint64_t allocations, min_size, max_size; // of the groups that count
};

typedef VECTOR(struct line_sum) line_sum_list;

line_sum_list lines_sum(const struct model *model, struct amount (*measure)(const struct group *));

// With the blocks, the sizes and the bytes to save filled in.
struct finding *lines_finding(const struct finding_kind *kind, const struct line_sum *sum);

// Estimates of the group's blocks when most were live: their bytes, and the share of those that was
// there at the program's peak.
double lines_held_bytes(const struct group *group);
double lines_peak_share(const struct group *group);

#endif
