// System calls made directly. Programs wrap libc's, some of those are cancellation points, and
// all of them set errno. Failure is a negative errno value.
#ifndef HEAPSHAPE_SYSTEM_KERNEL_H
#define HEAPSHAPE_SYSTEM_KERNEL_H

#include <sys/syscall.h>
#include <time.h>

#include "preload/system/machine.h"

#define KERNEL(name, ...) KERNEL_PADDED(SYS_##name, ##__VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define KERNEL_PADDED(number, a, b, c, d, e, f, ...)                                               \
    machine_syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

// Turns the result of mmap or mremap into a pointer, or NULL.
HOT void *kernel_address(long result) { return result < 0 ? NULL : (void *)result; }

// Zeroed pages that cost nothing until touched, or NULL.
void *kernel_map(size_t size);

bool kernel_can_read(uintptr_t address);

// Finds libc's own clock, which needs no system call.
void kernel_start_clock(void);
uint64_t kernel_time_ns(clockid_t clock);

#endif
