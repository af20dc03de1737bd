// SIMD code and direct I/O use every aligned allocator, and hand the blocks to plain realloc and
// free.
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../program.h"

static void *by_posix(size_t alignment, size_t size) {
    void *p;
    return posix_memalign(&p, alignment, size) ? NULL : p;
}

static int check(void *volatile block, size_t alignment, size_t size) {
    if (!block || (uintptr_t)block % alignment) return 0;
    memset(block, 0x6b, size);
    KEEP(block);
    char *grown = realloc(block, 2 * size);
    KEEP(grown);
    int intact = grown[0] == 0x6b && grown[size - 1] == 0x6b;
    free(grown);
    return intact;
}

int main(void) {
    int good[5] = {0};
    for (size_t alignment = 8; alignment <= 2 << 20; alignment *= 2) {
        good[0] += check(by_posix(alignment, 100), alignment, 100);
        good[1] += check(aligned_alloc(alignment, alignment), alignment, alignment);
        good[2] += check(memalign(alignment, 77), alignment, 77);
        good[3] += check(valloc(alignment), 4096, alignment);
        good[4] += check(pvalloc(alignment), 4096, (alignment + 4095) / 4096 * 4096);
    }
    printf("posix_memalign %d, aligned_alloc %d, memalign %d, valloc %d, pvalloc %d\n", good[0],
           good[1], good[2], good[3], good[4]);
    return 0;
}
