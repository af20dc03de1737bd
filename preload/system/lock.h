// The recorder's one lock, for rare work. Signals are blocked while it is held or awaited, so a
// handler can neither deadlock on it nor jump out of it. It nests. Its holder calls no code of the
// program's.
#ifndef HEAPSHAPE_SYSTEM_LOCK_H
#define HEAPSHAPE_SYSTEM_LOCK_H

#include "preload/system/compiler.h"

// A page that the kernel zeroes in a forked child, however the fork was made.
struct fork_guard {
    uint32_t ticket;     // 0 until this process has started; see `struct thread`
    bool may_add_chunks; // the file is this process's own, and has room
    __attribute__((aligned(64))) uint32_t lock;
    uint32_t lock_depth;
    uintptr_t lock_owner;
    uint64_t saved_signals;
    bool is_on_private_stack;
    bool holder_uses_kernel;
    __attribute__((aligned(64))) uint32_t kernel_users; // see kernel_enter
} __attribute__((aligned(PAGE)));

extern INTERNAL struct fork_guard fork_guard;

void lock_acquire(void);
void lock_release(void);

// Calls `function` with the lock held, on a stack of our own: the program's may be nearly full.
void lock_call(void (*function)(void *), void *argument);

// Makes `fork_guard` what its name says. Called once, before any fork.
bool lock_watch_for_forks(void);

// In a forked child: zeroes every static variable that is not INHERITED. The lock must be held.
void lock_reset_statics(void);

#endif
