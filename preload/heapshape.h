/* Optional calls into heapshape, for C and C++. Nothing needs linking: without libheapshape.so in
 * the process, each call tests one pointer and does nothing. docs/api.md has examples.
 *
 * Every call is thread-safe, leaves errno alone, and never calls malloc. Names are copied. */
#ifndef HEAPSHAPE_H
#define HEAPSHAPE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The calling thread's use of the heap since it began. Pools are not included. */
struct heapshape_counters {
    uint64_t allocations;
    uint64_t bytes;
    uint64_t frees;
    uint64_t copied_bytes;
};

/* Private; pass it from heapshape_region_begin to heapshape_region_end in the same thread. */
struct heapshape_region {
    const char *name;
    uint64_t start_ns;
    struct heapshape_counters start;
};

/* Private. Entries are only ever added. */
struct heapshape_interface {
    int (*read)(struct heapshape_counters *counters);
    void (*region_begin)(struct heapshape_region *region);
    void (*region_end)(const struct heapshape_region *region);
    int (*pool)(const char *name);
    void (*pool_alloc)(int pool, void *block, size_t size);
    void (*pool_free)(int pool, void *block);
    void (*pool_resize)(int pool, void *old_block, void *new_block, size_t size);
    void (*pool_release)(int pool, void *start, size_t size);
    void (*pool_move)(int pool, void *old_block, void *new_block);
};

/* Even without optimisation: in a program with no symbols, a frame of ours would be taken for the
 * pool's allocator. */
#define HEAPSHAPE_PRIVATE_INLINE static __inline__ __attribute__((__always_inline__))

/* A weak reference through the GOT. In plain C, a program that is not position-independent would
 * have it fixed to null when it is linked. */
HEAPSHAPE_PRIVATE_INLINE const struct heapshape_interface *heapshape_private_interface(void) {
    const struct heapshape_interface *found = NULL;
#if defined(__x86_64__) && defined(__linux__) && !defined(__ILP32__)
    __asm__(".weak heapshape_interface_1\n\t"
            "{movq heapshape_interface_1@GOTPCREL(%%rip), %0"
            "|mov %0, qword ptr [rip + heapshape_interface_1@GOTPCREL]}"
            : "=r"(found));
#endif
    return found;
}

/* The empty statement prevents a tail call, which would drop the caller from the stack. */
#define HEAPSHAPE_PRIVATE_CALL(call)                                                               \
    do {                                                                                           \
        const struct heapshape_interface *library = heapshape_private_interface();                 \
        if (library) library->call;                                                                \
        __asm__ __volatile__("");                                                                  \
    } while (0)

/* Returns 1, or 0 with all counters zero if nothing is being recorded. */
HEAPSHAPE_PRIVATE_INLINE int heapshape_read(struct heapshape_counters *counters) {
    const struct heapshape_interface *library = heapshape_private_interface();
    counters->allocations = counters->bytes = counters->frees = counters->copied_bytes = 0;
    return library ? library->read(counters) : 0;
}

/* The report gives the time and this thread's allocations between these two calls, summed over
 * all regions of that name. Regions may nest. `name` must stay valid until the end. */
HEAPSHAPE_PRIVATE_INLINE struct heapshape_region heapshape_region_begin(const char *name) {
    struct heapshape_region region = {NULL, 0, {0, 0, 0, 0}};
    region.name = name;
    HEAPSHAPE_PRIVATE_CALL(region_begin(&region));
    return region;
}

HEAPSHAPE_PRIVATE_INLINE void heapshape_region_end(const struct heapshape_region *region) {
    HEAPSHAPE_PRIVATE_CALL(region_end(region));
}

/* Returns the number of the arena, pool or collector of that name, or 0, which the calls below
 * accept and ignore. A process can have 15 names; any number of arenas may share one. */
HEAPSHAPE_PRIVATE_INLINE int heapshape_pool(const char *name) {
    const struct heapshape_interface *library = heapshape_private_interface();
    return library ? library->pool(name) : 0;
}

/* Call it from the function that hands out the block. That function's caller is the callsite. */
HEAPSHAPE_PRIVATE_INLINE void heapshape_pool_alloc(int pool, void *block, size_t size) {
    HEAPSHAPE_PRIVATE_CALL(pool_alloc(pool, block, size));
}

/* Call it before the block can be handed out again. */
HEAPSHAPE_PRIVATE_INLINE void heapshape_pool_free(int pool, void *block) {
    HEAPSHAPE_PRIVATE_CALL(pool_free(pool, block));
}

/* Counts as a realloc: copied if the address differs, else in place. */
HEAPSHAPE_PRIVATE_INLINE void heapshape_pool_resize(int pool, void *old_block, void *new_block,
                                                    size_t size) {
    HEAPSHAPE_PRIVATE_CALL(pool_resize(pool, old_block, new_block, size));
}

/* For a moving collector: the block keeps its owner and age, and nothing is counted. */
HEAPSHAPE_PRIVATE_INLINE void heapshape_pool_move(int pool, void *old_block, void *new_block) {
    HEAPSHAPE_PRIVATE_CALL(pool_move(pool, old_block, new_block));
}

/* Frees every block that starts in the range, as when an arena is reset. */
HEAPSHAPE_PRIVATE_INLINE void heapshape_pool_release(int pool, void *start, size_t size) {
    HEAPSHAPE_PRIVATE_CALL(pool_release(pool, start, size));
}

#ifdef __cplusplus
}
#endif

#endif
