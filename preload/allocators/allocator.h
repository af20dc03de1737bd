// The allocator that the hooks stand in front of.
#ifndef HEAPSHAPE_ALLOCATORS_ALLOCATOR_H
#define HEAPSHAPE_ALLOCATORS_ALLOCATOR_H

#include <link.h>

#include "preload/count/site.h"

#define ALLOCATOR_FUNCTIONS(X)                                                                     \
    X(malloc, void *, size_t)                                                                      \
    X(free, void, void *)                                                                          \
    X(realloc, void *, void *, size_t)                                                             \
    X(calloc, void *, size_t, size_t)                                                              \
    X(posix_memalign, int, void **, size_t, size_t)                                                \
    X(aligned_alloc, void *, size_t, size_t)                                                       \
    X(memalign, void *, size_t, size_t)                                                            \
    X(valloc, void *, size_t)                                                                      \
    X(pvalloc, void *, size_t)

// It may wrap around the end of the address space.
struct code_range {
    uintptr_t start;
    size_t size;
};

struct allocator {
    // Plain is glibc's allocator, directly behind us, in a process with no runtime to follow. Only
    // then do the hooks use `glibc_heap`. Before start-up nothing is plain.
    bool is_plain;
    struct code_range plain_freers; // callers of free for which that holds: all but the loader
#define DECLARE(name, result, ...) result (*name)(__VA_ARGS__);
    ALLOCATOR_FUNCTIONS(DECLARE)
#undef DECLARE
    size_t (*usable_size)(const void *); // NULL if the allocator has none of its own

    // Set if something before us defines these. What is built on them must then call those.
    void *(*outer_realloc)(void *, size_t);
    void (*outer_free)(void *);

    bool is_glibc;
    const char *name;   // of the library, or empty for glibc
    unsigned blindness; // format_loss bits
    const struct link_map *library;
    struct code_range loader, own_code, library_code;
    struct heap heap;
};

extern INTERNAL struct allocator allocator;

size_t glibc_footprint(const void *block, size_t size);

// `allocator.heap` while the allocator is plain, as a constant.
static const struct heap glibc_heap = {
    .index = HEAP_MALLOC, .is_native = true, .footprint = glibc_footprint};

void allocator_start(void);

// Has `refiner` see each call of malloc from now on.
void allocator_add_refiner(site_refiner *refiner);

// Precedes a free by the loader, which may be unloading a library.
void allocator_note_loader_release(const void *block);

// Whether another copy of this library was loaded first.
bool allocator_is_recorded_already(void);

HOT bool code_range_holds(struct code_range range, uintptr_t address) {
    return address - range.start < range.size;
}

// Allocators other than glibc's call their own public functions, which must not count twice.
HOT bool allocator_made_call(uintptr_t return_address) {
    return !allocator.is_glibc && (code_range_holds(allocator.library_code, return_address) ||
                                   code_range_holds(allocator.own_code, return_address));
}

HOT size_t glibc_rounded_size(size_t size) { return most(round_up(size + sizeof(size_t), 16), 32); }

// glibc keeps a chunk's size and flags in the word before the block.
HOT size_t glibc_chunk_size(const void *block) { return ((const size_t *)block)[-1] & ~(size_t)7; }
HOT bool glibc_is_mapped(const void *block) { return ((const size_t *)block)[-1] & 2; }

#endif
