// What a thread counts with. It is the body of the thread's state, whose rules apply.
#ifndef HEAPSHAPE_COUNT_COUNTER_H
#define HEAPSHAPE_COUNT_COUNTER_H

#include "preload/count/balance.h"
#include "preload/count/growth.h"
#include "preload/stack/tree.h"
#include "preload/state/thread.h"

struct sampled_block {
    const struct heap *heap;
    uintptr_t address;
    struct block block;
    size_t filled;     // at birth: how many bytes the allocator has written, as realloc does
    bool site_retains; // at birth: many of its site's blocks stay
};

enum task {
    TASK_READ_CLOCK = 1 << 0,
    TASK_CENSUS = 1 << 1,
    TASK_NOTE_BIRTH = 1 << 2,
    TASK_NOTE_DEATH = 1 << 3, // of a block that has yet to be freed
    TASK_CHECK_COPY = 1 << 4,
};

// Work that counting has found to be due, and leaves to its caller; see survey/survey.h.
struct due {
    unsigned tasks;
    uint64_t live_bytes;          // with a reading of the clock: how many were live, at least
    struct sampled_block sampled; // that was born, or is dying
    struct suspected_copy copy;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the common path's fields come first
struct counter {
    struct thread thread;
    struct balance balances[FORMAT_LAYERS] __attribute__((aligned(64)));
    struct growth growth;
    struct due due;
    uint64_t next_clock_reading; // as a number of allocations
    struct balance inherited;    // the heap's balance when the present thread took this state over
    struct record_table sites, tallies, releases;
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

// The clock by which the ages of a heap's blocks are told.
HOT uint64_t counter_now(const struct counter *counter, const struct heap *heap) {
    return counter->balances[heap->layer].allocations;
}

#endif
