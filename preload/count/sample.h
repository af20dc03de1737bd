// Size and lifetime histograms, from a sample of each site's blocks: all of its first ones, then
// ever fewer. Which are picked depends only on the site's own count, so reruns agree.
#ifndef HEAPSHAPE_COUNT_SAMPLE_H
#define HEAPSHAPE_COUNT_SAMPLE_H

#include "preload/count/counter.h"

// For a block that has been counted, and is due for a sample or of a new size. Returns the bits to
// add to its slot.
uint64_t sample_birth(struct counter *counter, const struct heap *heap, struct site_ref at,
                      uintptr_t address, size_t size);

void sample_death(struct counter *counter, const struct heap *heap, struct block block,
                  bool is_own);

#endif
