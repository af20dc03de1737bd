// Scales each site's sampled sizes and lifetimes to its exact counts, and sums them by callsite.
#ifndef HEAPSHAPE_ANALYSIS_SHAPE_H
#define HEAPSHAPE_ANALYSIS_SHAPE_H

#include "report/analysis/model.h"

void shape_gather(struct process_use *use);

static inline double shape_mean_small_size(const struct shape *shape) {
    return shape->small_blocks > 0 ? shape->small_bytes / shape->small_blocks : 0;
}

static inline double shape_mean_small_overhead(const struct shape *shape) {
    return shape->small_blocks > 0 ? shape->small_overhead_bytes / shape->small_blocks : 0;
}

#endif
