// The recorder's one lock, for rare work. Signals are blocked while it is held or awaited, so a
// handler can neither deadlock on it nor jump out of it. It nests.
//
// Its holder calls nothing that allocates or could wait for another thread, since that thread may
// be waiting for this lock. Beyond the recorder and its private libunwind, that leaves a few named
// functions that only read or set a value: `_dl_find_object`, the allocator's `malloc_usable_size`,
// the accessors of a followed runtime, and libc's wrappers of the mlock calls. A program that
// defines one of those itself has its definition run under the lock.
#ifndef HEAPSHAPE_SYSTEM_LOCK_H
#define HEAPSHAPE_SYSTEM_LOCK_H

#include "preload/system/compiler.h"

// A page that the kernel zeroes in a forked child, however the fork was made.
struct fork_guard {
    uint32_t generation; // 0 until this process has started; see state/process.h
    bool may_add_chunks; // the file is this process's own, and has room
    __attribute__((aligned(64))) uint32_t lock;
    uint32_t lock_depth;
    uintptr_t lock_owner;
    uint64_t saved_signals;
    bool is_on_private_stack;
    bool holder_uses_kernel;
    __attribute__((aligned(64))) uint32_t kernel_users; // see kernel_enter
} __attribute__((aligned(PAGE)));

static_assert(sizeof(struct fork_guard) == PAGE, "the kernel wipes whole pages");

extern INTERNAL struct fork_guard fork_guard;

void lock_acquire(void);
void lock_release(void);

// Whether the caller holds it, and whether it is inside lock_call as well. For invariants.
bool lock_is_held(void);
bool lock_is_in_call(void);

// Calls `function` with the lock held, on a stack of our own: the program's may be nearly full.
void lock_call(void (*function)(void *), void *argument);

// Makes `fork_guard` what its name says. Called once, before any fork.
bool lock_watch_for_forks(void);

// In a forked child: zeroes every static variable that is not INHERITED. The lock must be held.
void lock_reset_statics(void);

#endif
