/* Uses every call of heapshape.h. It is C89, and C++ too. */
#include <errno.h>
#include <heapshape.h>
#include <stdio.h>
#include <stdlib.h>

static void *volatile kept;
static char *arena, *arena_end;
static int pool;

static void *arena_take(size_t size) {
    void *block = arena_end;
    arena_end += size;
    heapshape_pool_alloc(pool, block, size);
    return block;
}

static void use_pool(void) {
    int i;
    void *block;
    pool = heapshape_pool("arena");
    arena = arena_end = (char *)malloc(100000);     /* backing */
    for (i = 0; i < 100; i++) kept = arena_take(7); /* odd sizes */
    block = arena_take(5000);                       /* wide */
    heapshape_pool_free(pool, arena);
    heapshape_pool_resize(pool, block, block, 6000);
    heapshape_pool_resize(pool, block, arena + 10000, 8000);
    heapshape_pool_move(pool, arena + 7, arena + 50001);
    heapshape_pool_move(pool, arena + 10000, arena + 60016);
    heapshape_pool_release(pool, arena, 99 * 7); /* spares the last of the hundred */
    heapshape_pool_free(pool, arena + 60016);
    free(arena);
}

static void use_regions(void) {
    int i;
    struct heapshape_region outer = heapshape_region_begin("outer");
    for (i = 0; i < 10; i++) {
        struct heapshape_region inner = heapshape_region_begin("inner");
        kept = malloc(100);
        free(kept);
        heapshape_region_end(&inner);
    }
    kept = malloc(24);
    free(kept);
    heapshape_region_end(&outer);
}

int use_api(void);
int use_api(void) {
    struct heapshape_counters before, after;
    int is_recording, error;
    errno = EDOM;
    is_recording = heapshape_read(&before);
    use_regions();
    use_pool();
    heapshape_read(&after);
    error = errno;
    printf("%d %d %lu %lu %lu\n", is_recording, pool,
           (unsigned long)(after.allocations - before.allocations),
           (unsigned long)(after.bytes - before.bytes),
           (unsigned long)(after.frees - before.frees));
    return error != EDOM;
}

#ifndef AS_LIBRARY
int main(void) { return use_api(); }
#endif
