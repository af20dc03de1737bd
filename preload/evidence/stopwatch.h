// Times a sparse sample of calls, to estimate the share of CPU time spent in the allocator.
#ifndef HEAPSHAPE_EVIDENCE_STOPWATCH_H
#define HEAPSHAPE_EVIDENCE_STOPWATCH_H

#include "preload/system/kernel.h"
#include "preload/thread.h"

enum stopwatch_mark { BEFORE_START, AT_START, AT_ALLOCATOR, AFTER_ALLOCATOR, STOPWATCH_MARKS };

struct stopwatch {
    uint32_t weight; // how many calls this one stands for; 0 if it is not timed
    bool is_rehearsal;
    uint64_t locked_ns;
    uint64_t marks[STOPWATCH_MARKS];
};

void stopwatch_start_timing(struct stopwatch *stopwatch);
void stopwatch_stop_timing(const struct stopwatch *stopwatch);

HOT void stopwatch_start(struct stopwatch *stopwatch, const struct heap *heap) {
    stopwatch->weight = 0;
    if (heap->layer == 0 && thread_has_state() && UNLIKELY(--thread_current->until_timed < 0))
        stopwatch_start_timing(stopwatch);
}

HOT void stopwatch_mark(struct stopwatch *stopwatch, enum stopwatch_mark mark) {
    if (UNLIKELY(stopwatch->weight)) stopwatch->marks[mark] = kernel_time_ns(CLOCK_MONOTONIC);
}

HOT void stopwatch_stop(const struct stopwatch *stopwatch) {
    if (UNLIKELY(stopwatch->weight)) stopwatch_stop_timing(stopwatch);
}

#endif
