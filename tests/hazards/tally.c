// An independent count of successful allocations, summed over all processes in the file $TALLY.
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void *real_malloc(size_t) __asm__("__libc_malloc");
void *real_calloc(size_t, size_t) __asm__("__libc_calloc");
void *real_realloc(void *, size_t) __asm__("__libc_realloc");
void *real_memalign(size_t, size_t) __asm__("__libc_memalign");
void *real_valloc(size_t) __asm__("__libc_valloc");
void *real_pvalloc(size_t) __asm__("__libc_pvalloc");

static long early, *total = &early;

__attribute__((constructor)) static void share_total(void) {
    long file = syscall(SYS_openat, AT_FDCWD, secure_getenv("TALLY"), O_RDWR);
    if (file < 0) return;
    total = (long *)syscall(SYS_mmap, 0L, sizeof *total, PROT_WRITE, MAP_SHARED, file, 0L);
    syscall(SYS_close, file);
    __atomic_add_fetch(total, early, __ATOMIC_RELAXED);
}

static void *count(void *block) {
    if (block) __atomic_add_fetch(total, 1, __ATOMIC_RELAXED);
    return block;
}

void *malloc(size_t size) { return count(real_malloc(size)); }
void *calloc(size_t number, size_t size) { return count(real_calloc(number, size)); }
void *realloc(void *block, size_t size) { return count(real_realloc(block, size)); }
void *memalign(size_t alignment, size_t size) { return count(real_memalign(alignment, size)); }
void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }
void *valloc(size_t size) { return count(real_valloc(size)); }
void *pvalloc(size_t size) { return count(real_pvalloc(size)); }

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
    void *block = memalign(alignment, size);
    if (block) *result = block;
    return block ? 0 : ENOMEM;
}
