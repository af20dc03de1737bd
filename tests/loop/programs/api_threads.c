// Regions, counters and one pool across waves of threads, and across a fork.
#include <assert.h>
#include <heapshape.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WAVES = 3, THREADS = 4, BLOCKS = 5000, SIZE = 8 };

static char slabs[THREADS][BLOCKS * SIZE];
static __thread void *volatile kept;

static void *take(int pool, char *block) {
    heapshape_pool_alloc(pool, block, SIZE);
    return block;
}

static uint64_t allocations_so_far(void) {
    struct heapshape_counters counters;
    assert(heapshape_read(&counters));
    return counters.allocations;
}

static void *work(void *slab) {
    assert(allocations_so_far() == 0);
    struct heapshape_region region = heapshape_region_begin("work");
    int pool = heapshape_pool("slabs");
    for (int i = 0; i < BLOCKS; i++) {
        free(kept = malloc(10));
        kept = take(pool, (char *)slab + i * SIZE); // worker
    }
    heapshape_region_end(&region);
    assert(allocations_so_far() == BLOCKS);
    return NULL;
}

static void run_child(int pool) {
    uint64_t before = allocations_so_far();
    struct heapshape_region region = heapshape_region_begin("child");
    kept = malloc(77);
    heapshape_region_end(&region);
    assert(allocations_so_far() == before + 1);
    heapshape_pool_free(pool, slabs[0]);
    kept = take(pool, slabs[1]); // child
}

int main(void) {
    int pool = heapshape_pool("slabs"), status = 0;
    for (int wave = 0; wave < WAVES; wave++) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, slabs[i]);
        for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
        heapshape_pool_release(pool, NULL, SIZE_MAX);
    }
    kept = take(pool, slabs[0]); // parent
    struct heapshape_region region = heapshape_region_begin("across the fork");
    if (fork() == 0)
        run_child(pool);
    else
        wait(&status);
    heapshape_region_end(&region);
    return status != 0;
}
