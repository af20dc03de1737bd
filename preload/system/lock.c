#include "preload/system/lock.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/mman.h>

#include "preload/system/kernel.h"

enum { UNLOCKED, LOCKED, AWAITED };
enum { PRIVATE_STACK_SIZE = 128 << 10 };

// The guard's alignment also makes the zeroed data begin on a page of its own.
struct fork_guard fork_guard;
extern INTERNAL char zeroed_data_start[] __asm__("__bss_start");
extern INTERNAL char zeroed_data_end[] __asm__("_end");

static const struct timespec longest_sleep = {.tv_nsec = 10000000};
static char private_stack[PRIVATE_STACK_SIZE] __attribute__((aligned(16)));

static bool try_lock(void) {
    uint32_t expected = UNLOCKED;
    return __atomic_compare_exchange_n(&fork_guard.lock, &expected, LOCKED, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

// The holder may be one who cannot wake us, so each sleep is short.
static void wait_for_lock(void) {
    if (try_lock()) return;
    while (__atomic_exchange_n(&fork_guard.lock, AWAITED, __ATOMIC_ACQUIRE) != UNLOCKED)
        KERNEL_ENTERED(futex, &fork_guard.lock, FUTEX_WAIT_PRIVATE, AWAITED, &longest_sleep);
}

// Once a sandbox has closed the kernel, only calls that were under way come here, and they spin.
static void take_lock(void) {
    // A sandbox that traps system calls needs its SIGSYS.
    uint64_t blocked = ~(1ULL << (SIGSYS - 1)), saved = 0;
    bool uses_kernel = kernel_enter();
    if (uses_kernel) {
        KERNEL_ENTERED(rt_sigprocmask, SIG_BLOCK, &blocked, &saved, sizeof blocked);
        wait_for_lock();
    } else {
        while (!try_lock()) continue;
    }
    fork_guard.holder_uses_kernel = uses_kernel;
    fork_guard.saved_signals = saved;
    PUBLISH(fork_guard.lock_owner, machine_thread_pointer());
}

bool lock_is_held(void) { return LOAD(fork_guard.lock_owner) == machine_thread_pointer(); }

bool lock_is_in_call(void) { return lock_is_held() && fork_guard.is_on_private_stack; }

void lock_acquire(void) {
    if (!lock_is_held()) take_lock();
    fork_guard.lock_depth++;
}

void lock_release(void) {
    INVARIANT(lock_is_held() && fork_guard.lock_depth);
    if (--fork_guard.lock_depth) return;
    uint64_t saved = fork_guard.saved_signals;
    bool uses_kernel = fork_guard.holder_uses_kernel;
    PUBLISH(fork_guard.lock_owner, 0);
    bool is_awaited = __atomic_exchange_n(&fork_guard.lock, UNLOCKED, __ATOMIC_RELEASE) == AWAITED;
    if (!uses_kernel) return;
    if (is_awaited) KERNEL_ENTERED(futex, &fork_guard.lock, FUTEX_WAKE_PRIVATE, 1);
    KERNEL_ENTERED(rt_sigprocmask, SIG_SETMASK, &saved, NULL, sizeof saved);
    kernel_leave();
}

void lock_call(void (*function)(void *), void *argument) {
    lock_acquire();
    if (fork_guard.is_on_private_stack) {
        function(argument);
    } else {
        fork_guard.is_on_private_stack = true;
        machine_call_on_stack(argument, function, private_stack + sizeof private_stack);
        fork_guard.is_on_private_stack = false;
    }
    lock_release();
}

bool lock_watch_for_forks(void) { return KERNEL(madvise, &fork_guard, PAGE, MADV_WIPEONFORK) == 0; }

// A fresh mapping, since MADV_DONTNEED fails in a program that locks its memory.
static void zero_pages(uintptr_t start, uintptr_t end) {
    if (start < end)
        KERNEL(mmap, start, end - start, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

void lock_reset_statics(void) {
    zero_pages(round_up((uintptr_t)zeroed_data_start, PAGE), (uintptr_t)&fork_guard);
    zero_pages((uintptr_t)(&fork_guard + 1), round_up((uintptr_t)zeroed_data_end, PAGE));
}
