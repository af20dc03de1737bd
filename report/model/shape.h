// Scales each site's sampled sizes and lifetimes to its exact counts, and sums them by group and
// callsite.
#ifndef HEAPSHAPE_MODEL_SHAPE_H
#define HEAPSHAPE_MODEL_SHAPE_H

#include "report/model/groups.h"

// A brief block is freed before its thread has made this many more allocations.
enum { SHAPE_BRIEF_LIFETIME = 64 };

// A callsite's shape gets only the sizes, the lifetimes and the overhead.
void shape_gather(const struct model *model);

static inline bool shape_is_brief(unsigned lifetime_bucket) {
    return lifetime_bucket < FORMAT_LIFETIME_LONG &&
           1U << 2 * lifetime_bucket <= SHAPE_BRIEF_LIFETIME;
}

double shape_brief_blocks(const struct shape *shape);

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
