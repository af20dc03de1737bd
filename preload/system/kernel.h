// System calls made directly. Programs wrap libc's, some of those are cancellation points, and
// all of them set errno. Failure is a negative errno value.
#ifndef HEAPSHAPE_SYSTEM_KERNEL_H
#define HEAPSHAPE_SYSTEM_KERNEL_H

#include <sys/syscall.h>
#include <time.h>

#include "preload/system/machine.h"

// Every call that the recorder makes under a filter. A seccomp filter is checked against this list.
// All must be in systemd's @system-service and in Docker's default profile, which are in force
// before we are.
// clang-format off
#define KERNEL_CALLS(X)                                                                            \
    X(clock_gettime) X(close) X(fcntl) X(ftruncate) X(futex) X(getcwd) X(geteuid) X(getpid)        \
    X(getppid) X(getrusage) X(gettid) X(ioctl) X(madvise) X(mkdirat) X(mmap) X(mprotect) X(mremap) \
    X(munlock) X(munmap) X(newfstatat) X(openat) X(prctl) X(pread64) X(prlimit64)                  \
    X(process_vm_readv) X(read) X(readlinkat) X(renameat) X(rt_sigprocmask) X(rt_sigtimedwait)     \
    X(sched_yield) X(tgkill) X(truncate) X(uname) X(unlinkat) X(write)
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

// Whether a seccomp filter is in force, or is about to be. Only while none is may KERNEL_UNLISTED
// make a call that is not in the list. Both need the lock.
bool kernel_is_filtered(void);
void kernel_expect_filter(void);
#define KERNEL_UNLISTED(name, ...)                                                                 \
    KERNEL_PADDED(kernel_call, SYS_##name, ##__VA_ARGS__, 0, 0, 0, 0, 0, 0)

// Turns the result of mmap or mremap into a pointer, or NULL.
HOT void *kernel_address(long result) { return result < 0 ? NULL : (void *)result; }

bool kernel_can_read(uintptr_t address);

// Overwrites the word. A store of our own would raise a signal where this returns false.
bool kernel_can_write(uint64_t *word);

// Reads the start of a small file, and terminates it.
bool kernel_read_text(const char *path, char *text, size_t size);

// The program may close any descriptor, and give its number or a file's name to something else.
struct file_identity {
    uint64_t device;
    uint64_t inode; // 0 if there is no such file
};

// An empty `path` means the descriptor itself. A link is not followed.
struct file_identity kernel_identify(long descriptor, const char *path);
bool kernel_is_file(struct file_identity known, long descriptor, const char *path);

// Finds libc's own clock, which needs no system call.
void kernel_start_clock(void);
uint64_t kernel_time_ns(clockid_t clock);

#endif
