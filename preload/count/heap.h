// Describes one allocator to the code that counts its calls. Where a description is a constant,
// the compiler folds it into that code.
#ifndef HEAPSHAPE_COUNT_HEAP_H
#define HEAPSHAPE_COUNT_HEAP_H

#include "preload/stack/cache.h"

struct counter;

struct object_type {
    char name[64];
    bool has_dictionary; // see struct format_object_type
};

// A pool's first object has the address of the block behind it, so each heap is mapped apart.
struct heap {
    uint8_t index;
    uint8_t layer;      // whose totals the blocks count in
    uint8_t plane_mask; // ANY_ALIGNMENT, or 0 if no two blocks start within GRANULE bytes
    bool is_native;     // a call's native stack is all there is to know; see site_of_call
    size_t (*footprint)(const void *block, size_t size); // with the allocator's overhead

    // Set if the allocator passes requests on to malloc, where they must not count again. Returns
    // the block of malloc's that holds `block`; NULL if there is none, or it is not known.
    const void *(*backing)(const void *block, size_t size);

    // If set, leaves in a copy of a small block only the pointers that are the program's.
    void (*hide_links)(uintptr_t *words, size_t count);

    // If set, says whether a small block is an object, and of what type. It runs during a census.
    bool (*find_type)(uintptr_t address, size_t size, struct object_type *type);

    // If set, gives the site of an allocation, or none to leave it to the native stack.
    struct site_ref (*find_site)(struct counter *counter, const struct hook_frame *hook);
};

// A runtime is known by the format_place_kind of its frames.
enum { MOST_RUNTIMES = 3 };
#define HEAP_OF_RUNTIME(kind) (HEAP_FIRST_RUNTIME + (kind) - (FORMAT_NATIVE + 1))
enum {
    HEAP_MALLOC,
    HEAP_FIRST_RUNTIME,
    HEAP_FIRST_POOL = HEAP_FIRST_RUNTIME + MOST_RUNTIMES,
    HEAP_LIMIT = HEAP_FIRST_POOL + FORMAT_LAYERS,
};

enum { GRANULE = 32, ANY_ALIGNMENT = GRANULE - 1 };

#endif
