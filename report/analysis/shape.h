// Scales each site's sampled sizes and lifetimes to its exact counts, and sums them by callsite.
#ifndef HEAPSHAPE_ANALYSIS_SHAPE_H
#define HEAPSHAPE_ANALYSIS_SHAPE_H

#include "report/analysis/model.h"

void shape_gather(struct process_use *use);

// Of the blocks that lasted, where enough did: an array's early sizes say little about the live
// heap.
static inline double shape_mean_small_size(const struct shape *shape) {
    double blocks = shape->small_blocks - shape->outgrown_blocks,
           bytes = shape->small_bytes - shape->outgrown_bytes;
    if (blocks >= 1 && bytes > 0 && 100 * blocks >= shape->small_blocks) return bytes / blocks;
    return shape->small_blocks > 0 ? shape->small_bytes / shape->small_blocks : 0;
}

static inline double shape_mean_small_overhead(const struct shape *shape) {
    return shape->small_blocks > 0 ? shape->small_overhead_bytes / shape->small_blocks : 0;
}

#endif
