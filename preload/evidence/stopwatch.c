#include "preload/evidence/stopwatch.h"

#include "preload/evidence/timeline.h"
#include "preload/heap/level.h"

enum {
    SHORTEST_INTERVAL = 32,
    LONGEST_INTERVAL = 8192,
    REHEARSALS = 5, // calls that take the timed path first, so that it is as warm as the fast one
    LONGEST_CALL_NS = 20000, // a longer one most likely lost the processor
};

// The first reading only warms the clock's code. The next two measure the clock itself.
void stopwatch_start_timing(struct stopwatch *stopwatch) {
    struct thread *thread = thread_current;
    stopwatch->weight = thread->timing_interval + REHEARSALS;
    stopwatch->is_rehearsal = ++thread->timed_calls % (REHEARSALS + 1) != 0;
    uint64_t mixed = hash_pair(kernel_time_ns(CLOCK_MONOTONIC), thread->timed_calls) >> 32;
    uint64_t mean = least(SHORTEST_INTERVAL + 2 * thread->timed_calls, LONGEST_INTERVAL);
    if (!stopwatch->is_rehearsal) thread->timing_interval = mean / 2 + mixed % mean;
    thread->until_timed = stopwatch->is_rehearsal ? 0 : (int32_t)thread->timing_interval;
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
    if (stopwatch->is_rehearsal || !process.is_recording || !fork_guard.ticket) return;
    if (LOAD(fork_guard.locked_ns) != stopwatch->locked_ns || around > LONGEST_CALL_NS) around = 0;
    if (clock < LONGEST_CALL_NS / 20 && inside < LONGEST_CALL_NS)
        timeline_add_call_times((inside - clock) * stopwatch->weight, around * stopwatch->weight);
    timeline_note(level_live_bytes(0));
}
