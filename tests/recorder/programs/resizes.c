// Makes each kind of realloc and prints, as JSON, the counters that it saw for itself.
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "../../program.h"

enum { PAGE = 4096, MEGABYTE = 1 << 20 };

static struct {
    long allocations, bytes, in_place, copied, remapped, copied_bytes, remapped_bytes;
} seen;

static long resident_pages(const char *start, size_t size) {
    static unsigned char is_resident[16 * MEGABYTE / PAGE];
    REQUIRE(mincore((void *)((uintptr_t)start & -PAGE), size, is_resident) == 0);
    long count = 0;
    for (size_t i = 0; i < size / PAGE; i++) count += is_resident[i] & 1;
    return count;
}

// Large blocks are left untouched, so one that moved and is resident was copied.
static FRAME void *observed(void *block, size_t old_size, size_t size) {
    uintptr_t old = (uintptr_t)block;
    errno = EDOM;
    char *result = realloc(block, size);
    if (!result) return NULL;
    size_t kept = old_size < size ? old_size : size;
    seen.allocations++;
    seen.bytes += size;
    if (!old) return result;
    if ((uintptr_t)result == old) {
        seen.in_place++;
    } else if (kept >= MEGABYTE && resident_pages(result, kept) < 8) {
        REQUIRE(errno == EDOM);
        seen.remapped++;
        seen.remapped_bytes += kept;
    } else {
        seen.copied++;
        seen.copied_bytes += kept;
    }
    return result;
}

// A mapping just behind the block, which then cannot grow where it is.
static char *hemmed_in(size_t size) {
    char *block = malloc(size);
    mmap(block + malloc_usable_size(block), PAGE, PROT_NONE,
         MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    return block;
}

static void in_place(void) {
    void *block = malloc(5000);
    for (size_t size = 5000; size < 50000; size += 100) block = observed(block, size, size + 100);
}

static void copied(void) {
    void *block = malloc(10);
    for (size_t size = 10; size < 30000; size *= 3) {
        KEEP(malloc(3 * size));
        block = observed(block, size, 3 * size);
    }
}

// From a new stack each time, so that the recorder has work of its own to do.
static FRAME void remap_at_depth(int depth) {
    if (depth) remap_at_depth(depth - 1);
    free(observed(hemmed_in(MEGABYTE), MEGABYTE, 3 * MEGABYTE));
    KEEP(&depth);
}

static void remapped(void) { remap_at_depth(240); }

static void remap_refused(void) {
    char *block = hemmed_in(2 * MEGABYTE);
    REQUIRE(madvise((void *)(((uintptr_t)block + MEGABYTE) & -PAGE), PAGE, MADV_DONTDUMP) == 0);
    observed(block, 2 * MEGABYTE, 4 * MEGABYTE);
}

static void shrunk(void) {
    observed(malloc(3000), 3000, 100);
    observed(malloc(100), 100, 100);
    observed(malloc(4 * MEGABYTE), 4 * MEGABYTE, MEGABYTE);
}

static void failed(void) {
    for (size_t size = 100; size < 2 * MEGABYTE; size *= 100) {
        void *volatile block = malloc(size);
        REQUIRE(!observed(block, size, SIZE_MAX / 4) && errno == ENOMEM);
        free(block);
    }
}

static void size_zero(void) { observed(malloc(100), 100, 0); }

static void null(void) {
    observed(NULL, 0, 100);
    observed(NULL, 0, 0);
}

static void at_random(void) {
    static void *blocks[100];
    static size_t sizes[100];
    unsigned seed = 1;
    for (int i = 0; i < 20000; i++) {
        int slot = rand_r(&seed) % 100;
        size_t size = rand_r(&seed) % (1 << rand_r(&seed) % 16);
        blocks[slot] = observed(blocks[slot], sizes[slot], size);
        sizes[slot] = size;
    }
}

int main(int argc, char **argv) {
    mallopt(M_MMAP_THRESHOLD, MEGABYTE);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    if (argc > 2 && fork()) return wait(NULL) < 0;
#define CASE(name)                                                                                 \
    if (strcmp(argv[1], #name) == 0) name()
    CASE(in_place);
    CASE(copied);
    CASE(remapped);
    CASE(remap_refused);
    CASE(shrunk);
    CASE(failed);
    CASE(size_zero);
    CASE(null);
    CASE(at_random);
    printf("{\"allocations\": %ld, \"bytes\": %ld, \"reallocs\": %ld, \"reallocs_in_place\": %ld, "
           "\"reallocs_copied\": %ld, \"reallocs_remapped\": %ld, \"copied_bytes\": %ld, "
           "\"remapped_bytes\": %ld}\n",
           seen.allocations, seen.bytes, seen.in_place + seen.copied + seen.remapped, seen.in_place,
           seen.copied, seen.remapped, seen.copied_bytes, seen.remapped_bytes);
    return 0;
}
