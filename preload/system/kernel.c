#include "preload/system/kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/prctl.h>
#include <signal.h>
#include <sys/stat.h>

#include "preload/system/image.h"
#include "preload/system/lock.h"

// A thread may have left a call by longjmp, and will then never be seen to finish.
enum { LONGEST_DRAIN_NS = 2000000000 };

static INHERITED int (*read_clock)(clockid_t, struct timespec *);
static INHERITED bool is_closed, is_filtered;

bool kernel_enter(void) {
    if (kernel_is_closed()) return false;
    __atomic_add_fetch(&fork_guard.kernel_users, 1, __ATOMIC_SEQ_CST);
    if (!kernel_is_closed()) return true;
    kernel_leave();
    return false;
}

void kernel_leave(void) { __atomic_sub_fetch(&fork_guard.kernel_users, 1, __ATOMIC_SEQ_CST); }

long kernel_call(long number, long a, long b, long c, long d, long e, long f) {
    if (!kernel_enter()) return -ENOSYS;
    long result = machine_syscall(number, a, b, c, d, e, f);
    kernel_leave();
    return result;
}

void kernel_close(void) { __atomic_store_n(&is_closed, true, __ATOMIC_SEQ_CST); }

bool kernel_is_closed(void) { return __atomic_load_n(&is_closed, __ATOMIC_SEQ_CST); }

bool kernel_is_filtered(void) {
    return is_filtered = is_filtered || KERNEL(prctl, PR_GET_SECCOMP) != 0;
}

void kernel_expect_filter(void) { is_filtered = true; }

static uint64_t time_ns(clockid_t clock) {
    struct timespec now = {0};
    read_clock(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void kernel_drain(void) {
    uint64_t start = time_ns(CLOCK_MONOTONIC);
    while ((int32_t)LOAD(fork_guard.kernel_users) > 0 &&
           time_ns(CLOCK_MONOTONIC) - start < LONGEST_DRAIN_NS)
        KERNEL_ENTERED(sched_yield);
}

// The kernel fetches the new mask before it rejects the operation, so this call changes nothing.
bool kernel_can_read(uintptr_t address) {
    return address && KERNEL(rt_sigprocmask, -1, address, NULL, sizeof(uint64_t)) == -EINVAL;
}

// Asks for the signal mask, and so has the kernel take the fault.
bool kernel_can_write(uint64_t *word) {
    return KERNEL(rt_sigprocmask, SIG_BLOCK, NULL, word, sizeof *word) == 0;
}

bool kernel_read_text(const char *path, char *text, size_t size) {
    long file = KERNEL(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    long length = KERNEL(read, file, text, size - 1);
    KERNEL(close, file);
    text[length < 0 ? 0 : length] = '\0';
    return length > 0;
}

struct file_identity kernel_identify(long descriptor, const char *path) {
    struct stat status = {0};
    KERNEL(newfstatat, descriptor, path, &status, AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW);
    return (struct file_identity){status.st_dev, status.st_ino};
}

bool kernel_is_file(struct file_identity known, long descriptor, const char *path) {
    struct file_identity now = kernel_identify(descriptor, path);
    return now.inode && now.inode == known.inode && now.device == known.device;
}

void kernel_start_clock(void) { read_clock = image_find_in_libc("clock_gettime"); }

uint64_t kernel_time_ns(clockid_t clock) { return kernel_is_closed() ? 0 : time_ns(clock); }
