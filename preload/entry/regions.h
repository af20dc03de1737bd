// The calling thread's counters, and named regions, as heapshape.h describes them.
#ifndef HEAPSHAPE_ENTRY_REGIONS_H
#define HEAPSHAPE_ENTRY_REGIONS_H

#include "preload/heapshape.h"

int regions_read_counters(struct heapshape_counters *counters);
void regions_begin(struct heapshape_region *region);
void regions_end(const struct heapshape_region *region);

#endif
