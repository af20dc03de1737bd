// What a thread counts with. It is the body of the thread's state, whose rules apply.
#ifndef HEAPSHAPE_COUNT_COUNTER_H
#define HEAPSHAPE_COUNT_COUNTER_H

#include "preload/count/balance.h"
#include "preload/count/growth.h"
#include "preload/stack/tree.h"
#include "preload/state/thread.h"

// Work that counting has found to be due, and leaves to its caller; see survey/survey.h.
struct due {
    bool is_census;
    bool is_clock_reading;
    uint64_t live_bytes; // with a reading: how many were live, at least
};

struct counter {
    struct thread thread;
    struct balance balances[FORMAT_LAYERS] __attribute__((aligned(64)));
    struct growth growth;
    struct due due;
    uint64_t next_clock_reading; // as a number of allocations
    struct balance inherited;    // the heap's balance when the present thread took this state over
    struct record_table sites, tallies;
    struct walk walk;
    struct stack_tree tree;
};

static_assert(offsetof(struct counter, thread) == 0, "a thread's state begins with its head");
static_assert(offsetof(struct balance, peak) < 64,
              "the common path touches one cache line of the heap's balance");

extern INTERNAL const struct thread_body counter_body;

// NULL if the process is not recording.
HOT struct counter *counter_enter(void) { return (struct counter *)thread_enter(); }

HOT void counter_leave(struct counter *counter) { thread_leave(&counter->thread); }

HOT bool counter_has_due(const struct counter *counter) {
    return counter->due.is_census | counter->due.is_clock_reading;
}

// The clock by which the ages of a heap's blocks are told.
HOT uint64_t counter_now(const struct counter *counter, const struct heap *heap) {
    return counter->balances[heap->layer].allocations;
}

#endif
