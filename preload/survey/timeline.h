// Live bytes and RSS over time, in a fixed number of points, and the header's running totals.
#ifndef HEAPSHAPE_SURVEY_TIMELINE_H
#define HEAPSHAPE_SURVEY_TIMELINE_H

#include "preload/system/compiler.h"

// These two need the lock's private stack.
void timeline_start(void);
void timeline_finish(void);

// Adds a point if one is due. `live_bytes` is what was live just now, at least.
void timeline_note(uint64_t live_bytes);

#endif
