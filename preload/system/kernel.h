// System calls made directly. Programs wrap libc's, some of those are cancellation points, and
// all of them set errno. Failure is a negative errno value.
#ifndef HEAPSHAPE_SYSTEM_KERNEL_H
#define HEAPSHAPE_SYSTEM_KERNEL_H

#include <sys/syscall.h>
#include <time.h>

#include "preload/system/machine.h"

// Every call that the recorder makes. A seccomp filter is checked against this list.
// clang-format off
#define KERNEL_CALLS(X)                                                                            \
    X(clock_gettime) X(close) X(flock) X(fstat) X(ftruncate) X(futex) X(getcwd) X(geteuid)         \
    X(getpid) X(getppid) X(getrusage) X(gettid) X(ioctl) X(madvise) X(mincore) X(mkdirat) X(mmap)  \
    X(mprotect) X(mremap) X(munmap) X(newfstatat) X(openat) X(prlimit64) X(process_vm_readv)       \
    X(read) X(readlinkat) X(rt_sigprocmask) X(rt_sigtimedwait) X(sched_yield) X(tgkill) X(uname)   \
    X(unlinkat) X(write)
// clang-format on

#define KERNEL_NUMBER(name) KERNEL_CALL_##name = SYS_##name,
enum { KERNEL_CALLS(KERNEL_NUMBER) };
#undef KERNEL_NUMBER

// Fails with ENOSYS after kernel_close.
#define KERNEL(name, ...)                                                                          \
    KERNEL_PADDED(kernel_call, KERNEL_CALL_##name, ##__VA_ARGS__, 0, 0, 0, 0, 0, 0)

// For use between kernel_enter and kernel_leave.
#define KERNEL_ENTERED(name, ...)                                                                  \
    KERNEL_PADDED(machine_syscall, KERNEL_CALL_##name, ##__VA_ARGS__, 0, 0, 0, 0, 0, 0)

#define KERNEL_PADDED(call, number, a, b, c, d, e, f, ...)                                         \
    call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

long kernel_call(long number, long a, long b, long c, long d, long e, long f);

// Brackets calls that must be made either all or not at all. False, and no bracket, once closed.
bool kernel_enter(void);
void kernel_leave(void);

// No call begins after this, here or in forked children.
void kernel_close(void);
bool kernel_is_closed(void);

// Waits for the calls that other threads began before kernel_close.
void kernel_drain(void);

// Turns the result of mmap or mremap into a pointer, or NULL.
HOT void *kernel_address(long result) { return result < 0 ? NULL : (void *)result; }

// Zeroed pages that cost nothing until touched, or NULL.
void *kernel_map(size_t size);

bool kernel_can_read(uintptr_t address);

// Finds libc's own clock, which needs no system call.
void kernel_start_clock(void);
uint64_t kernel_time_ns(clockid_t clock);

#endif
