// Reads the censuses: for each callsite, who pointed to its blocks when most of them were live.
#ifndef HEAPSHAPE_ANALYSIS_CENSUS_H
#define HEAPSHAPE_ANALYSIS_CENSUS_H

#include "report/analysis/findings/finding.h"

// Shares are of `live`, and estimated.
struct sighting {
    double live;
    double links;       // pointers to blocks of the same kind, for each block
    double inner_share; // blocks that only the callsite's other, larger blocks point to
    double inner_size;

    struct holder array; // the one with the most pointers
    double array_share;  // of all arrays together
    double best_array_share;
    double array_fanout; // pointers in each of its blocks
    unsigned stride;
    double close_share;   // negative if unknown
    uint64_t widest_peer; // the largest of the other types that share the array's slots, or 0

    const struct callsite *owner; // small blocks that point to a few each
    double owner_share;
    bool points_back;

    struct python_mix mix;
};

// By callsite index. Also sets each callsite's `most_live` and `mix`.
struct sighting *census_read(struct model *model);

#endif
