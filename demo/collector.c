/* A copying collector that tells heapshape about its cells.
 *
 * A space hands out at most its own size before it is collected, so
 *     (collections + 1) x heap size >= bytes allocated.
 * Each space comes from malloc, so the report shows the left side as the heap's bytes and the
 * right side as the pool's. */
#include <heapshape.h>

#include "demo.h"

enum { LIST_COUNT = 2500, LIST_LENGTH = 100, KEPT_LISTS = 4 };

struct cell {
    int64_t value;
    struct cell *next;
    struct cell *copy; /* set once the cell has moved */
};

static struct {
    int pool;
    size_t size, used, collections, allocated; /* `used` is in cells */
    struct cell *space;
    struct cell *roots[KEPT_LISTS];
} heap;

static struct cell *evacuate(struct cell *cell) {
    if (!cell) return NULL;
    if (!cell->copy) {
        heap.space[heap.used] = *cell;
        cell->copy = &heap.space[heap.used++];
        heapshape_pool_move(heap.pool, cell, cell->copy);
    }
    return cell->copy;
}

/* Cheney's algorithm: the new space is its own queue of cells to scan. */
static void collect(void) {
    struct heapshape_region region = heapshape_region_begin("collect");
    struct cell *old_space = heap.space;
    heap.space = xmalloc(heap.size);
    heap.used = 0;
    for (int root = 0; root < KEPT_LISTS; root++) heap.roots[root] = evacuate(heap.roots[root]);
    for (size_t scanned = 0; scanned < heap.used; scanned++)
        heap.space[scanned].next = evacuate(heap.space[scanned].next);
    heapshape_pool_release(heap.pool, old_space, heap.size);
    free(old_space);
    heap.collections++;
    heapshape_region_end(&region);
}

static bool is_full(void) { return heap.used == heap.size / sizeof(struct cell); }

static struct cell *new_cell(void) {
    if (is_full()) collect();
    struct cell *cell = block_or_exit(is_full() ? NULL : &heap.space[heap.used++]);
    heap.allocated += sizeof *cell;
    heapshape_pool_alloc(heap.pool, cell, sizeof *cell);
    return cell;
}

/* Each list replaces an older one, which becomes garbage. */
static uint64_t build_lists(void) {
    uint64_t checksum = 0;
    for (int list = 0; list < LIST_COUNT; list++) {
        struct cell **root = &heap.roots[list % KEPT_LISTS];
        for (; *root; *root = (*root)->next) checksum = checksum_add(checksum, (*root)->value);
        for (int index = 0; index < LIST_LENGTH; index++) {
            struct cell *cell = new_cell();
            *cell = (struct cell){.value = (int64_t)list * index, .next = *root};
            *root = cell;
        }
    }
    return checksum;
}

/* 0 unless the word is a number of bytes, kilobytes (k) or megabytes (M). */
static size_t parse_size(const char *word) {
    char *unit;
    long long number = strtoll(word, &unit, 10);
    if (number < 1 || number > INT32_MAX) return 0;
    if (strcmp(unit, "k") == 0 || strcmp(unit, "K") == 0) return number * 1000;
    if (strcmp(unit, "M") == 0) return number * 1000000;
    return *unit ? 0 : number;
}

int main(int argc, char **argv) {
    heap.size = argc == 2 ? parse_size(argv[1]) : 0;
    if (!heap.size) return print_usage("collector HEAP_SIZE, such as 65536, 100k or 1M");
    heap.pool = heapshape_pool("cells");

    struct heapshape_region region = heapshape_region_begin("run");
    heap.space = xmalloc(heap.size);
    uint64_t checksum = build_lists();
    heapshape_pool_release(heap.pool, heap.space, heap.size);
    free(heap.space);
    heapshape_region_end(&region);

    printf("(%zu collections + 1) x %zu bytes = %zu >= %zu bytes allocated\n", heap.collections,
           heap.size, (heap.collections + 1) * heap.size, heap.allocated);
    return print_checksum(checksum);
}
