// Live bytes and RSS over time, in a fixed number of points, and the header's running totals.
#ifndef HEAPSHAPE_EVIDENCE_TIMELINE_H
#define HEAPSHAPE_EVIDENCE_TIMELINE_H

#include "preload/system/compiler.h"

// These two need the lock's private stack.
void timeline_start(void);
void timeline_finish(void);

// Adds a point if one is due.
void timeline_note(uint64_t live_bytes);

// Adds to the estimates of time spent in the allocator and in the recorder.
void timeline_add_call_times(int64_t allocator_ns, int64_t recorder_ns);

#endif
