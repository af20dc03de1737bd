#include "preload/system/kernel.h"

#include <errno.h>
#include <sys/mman.h>

#include "preload/system/image.h"

static INHERITED int (*read_clock)(clockid_t, struct timespec *);

void *kernel_map(size_t size) {
    return kernel_address(KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

// The kernel fetches the new mask before it rejects the operation, so this call changes nothing.
bool kernel_can_read(uintptr_t address) {
    return address && KERNEL(rt_sigprocmask, -1, address, NULL, sizeof(uint64_t)) != -EFAULT;
}

void kernel_start_clock(void) { read_clock = image_find_in_libc("clock_gettime"); }

uint64_t kernel_time_ns(clockid_t clock) {
    struct timespec now;
    read_clock(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
