// Who may touch what.
//
// Threads:  A thread's state, with its records in the file, is written only between thread_enter
//           and thread_leave, by the thread that entered. The common path takes no lock and writes
//           nothing shared. All else that is written needs the lock in system/lock.h, or is atomic.
// Re-entry: No allocator runs between enter and leave, so one may call back, throw or fork. What
//           does run there is the recorder, and the few foreign functions that system/lock.h lists.
// Signals:  A handler that allocates inside a hook finds the state busy and gets a nested one.
// Fork:     The generation is 0 in a child, so no state's gate matches and the child starts afresh
//           at its next call. If a signal handler forked inside a hook, the child first finishes
//           that call, on a private copy of the parent's file.
// dlclose:  The generation rises, and each thread then forgets its cached stacks.
// Exit:     Nothing is torn down. A finished thread's state goes to a later thread.
#ifndef HEAPSHAPE_STATE_THREAD_H
#define HEAPSHAPE_STATE_THREAD_H

#include "preload/stack/cache.h"
#include "preload/state/process.h"

// Gates that equal no generation.
#define GATE_BUSY UINT32_MAX
#define GATE_UNUSED (UINT32_MAX - 1)

enum { THREAD_PARTS = 5 };

// The head of each thread's state. The rest is what `struct thread_body` describes.
struct thread {
    uint32_t gate; // GATE_BUSY between enter and leave; otherwise `generation`, or GATE_UNUSED
    uint32_t generation; // the last that this thread has caught up with
    struct stack_cache cache;
    struct stack_extent extent;
    uint64_t adopted_ns;   // when the present thread took this state over
    struct thread *nested; // for signal handlers
    void *parts[THREAD_PARTS];
};

// What follows the head in the same block, where the common path finds it at a constant offset.
struct thread_body {
    size_t size;                    // with the head
    void (*adopt)(struct thread *); // a thread is about to use this state, which may be zeroed
};

// State that only some threads need, allocated at its first use. Define one with just `size`.
struct thread_part {
    size_t size;
    unsigned index; // in `parts`, whose first entry stays NULL
};

// Never NULL: until a thread first records, a head whose gate matches nothing.
extern INTERNAL __thread struct thread *thread_current;

// Once, before any thread enters.
void thread_start(const struct thread_body *body);

// The rare halves of thread_enter and thread_part.
struct thread *thread_enter_slowly(void);
void *thread_add_part(struct thread *thread, struct thread_part *part);

// NULL if the process is not recording. The state is busy before the gate is compared, since a
// signal handler may fork in between.
HOT struct thread *thread_enter(void) {
    struct thread *thread = thread_current;
    if (!thread) __builtin_unreachable();
    uint32_t gate = thread->gate;
    thread->gate = GATE_BUSY;
    COMPILER_BARRIER();
    if (LIKELY(gate == fork_guard.generation)) return thread;
    thread->gate = gate;
    return thread_enter_slowly();
}

HOT void thread_leave(struct thread *thread) {
    INVARIANT(thread->gate == GATE_BUSY);
    COMPILER_BARRIER();
    thread->gate = thread->generation;
}

// Zeroed at first. NULL if memory is short, which the profile then says.
HOT void *thread_part(struct thread *thread, struct thread_part *part) {
    void *state = thread->parts[part->index];
    return LIKELY(state) ? state : thread_add_part(thread, part);
}

// Whether a signal has interrupted this thread between enter and leave.
bool thread_is_inside_hook(void);

typedef void thread_visitor(const struct thread *thread, void *context);

// Needs the lock. The threads may be running.
void thread_each(thread_visitor *visit, void *context);

#endif
