// Each function allocates three blocks in its own way, and two of them are freed.
#include <malloc.h>
#include <stdint.h>

#include "../../program.h"

void free_sized(void *block, size_t size) __attribute__((weak));
void free_aligned_sized(void *block, size_t alignment, size_t size) __attribute__((weak));

static volatile size_t too_much = SIZE_MAX / 2;

#define WAY(name, allocation, release)                                                             \
    static FRAME void name(void) {                                                                 \
        for (int i = 0; i < 3; i++) {                                                              \
            void *block = NULL;                                                                    \
            allocation;                                                                            \
            KEEP(block);                                                                           \
            if (i) release;                                                                        \
        }                                                                                          \
    }

WAY(by_malloc, block = malloc(11), free(block))
WAY(by_calloc, block = calloc(3, 4), free(block))
WAY(by_realloc, KEEP(&block); block = realloc(block, 13), KEEP(realloc(block, 0)))
WAY(by_reallocarray, block = reallocarray(NULL, 2, 7), free(block))
WAY(by_posix_memalign, REQUIRE(!posix_memalign(&block, 64, 15)), free(block))
WAY(by_aligned_alloc, block = aligned_alloc(16, 16), free_aligned_sized(block, 16, 16))
WAY(by_memalign, block = memalign(256, 17), free(block))
WAY(by_valloc, block = valloc(18), free(block))
WAY(by_pvalloc, block = pvalloc(19), free(block))
WAY(freed_with_size, block = malloc(20), free_sized(block, 20))
WAY(empty, block = malloc(0), free(block))
WAY(largest_small, block = malloc(2047), free(block))
WAY(smallest_wide, block = malloc(2048), free(block))
WAY(over_four_gigabytes, block = malloc((1UL << 32) + 1), free(block))

static FRAME void refused(void) {
    void *block = NULL;
    REQUIRE(!malloc(too_much) && !calloc(too_much, 4) && !reallocarray(NULL, too_much, 4));
    REQUIRE(!memalign(64, too_much) && posix_memalign(&block, 3, 8) != 0);
    KEEP(&block);
    free(block);
}

int main(void) {
    by_malloc(), by_calloc(), by_realloc(), by_reallocarray(), by_posix_memalign();
    by_aligned_alloc(), by_memalign(), by_valloc(), by_pvalloc(), freed_with_size();
    empty(), largest_small(), smallest_wide(), over_four_gigabytes(), refused();
    return 0;
}
