// One layer's stacks as lists of numbered frames, which is what other tools read.
#ifndef HEAPSHAPE_VIEWS_SAMPLES_H
#define HEAPSHAPE_VIEWS_SAMPLES_H

#include "report/model/model.h"

struct sample {
    const struct counters *counters;
    uint64_t *frames; // positions in samples.frames, from 1; the leaf is first
    size_t depth;
};

struct samples {
    VECTOR(struct sample) stacks;
    VECTOR(const struct frame *) frames;
};

// `pool` is NULL for the heap.
struct samples samples_gather(const struct model *model, const char *pool);

#endif
