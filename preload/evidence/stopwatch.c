#include "preload/evidence/stopwatch.h"

#include "preload/evidence/timeline.h"
#include "preload/heap/level.h"

enum {
    SHORTEST_INTERVAL = 32,
    LONGEST_INTERVAL = 4096,
    LONGEST_CALL_NS = 20000, // a longer one most likely lost the processor
};

// The first reading only warms the clock's code. The next two measure the clock itself.
void stopwatch_start_timing(struct stopwatch *stopwatch) {
    struct thread *thread = thread_current;
    stopwatch->weight = most(thread->timing_interval, 1);
    uint64_t mean = least(SHORTEST_INTERVAL + 4 * ++thread->timed_calls, LONGEST_INTERVAL);
    uint64_t mixed = hash_pair(kernel_time_ns(CLOCK_MONOTONIC), thread->timed_calls) >> 32;
    thread->timing_interval = mean / 2 + mixed % mean;
    thread->until_timed = (int32_t)thread->timing_interval;
    stopwatch->locked_ns = LOAD(fork_guard.locked_ns);
    stopwatch_mark(stopwatch, BEFORE_START);
    stopwatch_mark(stopwatch, AT_START);
}

// Work under the lock is timed in full, so a sample that met any is left out of the recorder's.
void stopwatch_stop_timing(const struct stopwatch *stopwatch) {
    const uint64_t *marks = stopwatch->marks;
    int64_t whole = (int64_t)(kernel_time_ns(CLOCK_MONOTONIC) - marks[AT_START]);
    int64_t clock = (int64_t)(marks[AT_START] - marks[BEFORE_START]);
    int64_t inside = (int64_t)(marks[AFTER_ALLOCATOR] - marks[AT_ALLOCATOR]);
    int64_t around = whole - inside - 2 * clock;
    if (!process.is_recording || !fork_guard.ticket) return;
    if (LOAD(fork_guard.locked_ns) != stopwatch->locked_ns || around > LONGEST_CALL_NS) around = 0;
    if (clock < LONGEST_CALL_NS / 20 && inside < LONGEST_CALL_NS)
        timeline_add_call_times((inside - clock) * stopwatch->weight, around * stopwatch->weight);
    timeline_note(level_live_bytes(0));
}
