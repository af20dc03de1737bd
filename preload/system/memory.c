#include "preload/system/memory.h"

#include <string.h>
#include <sys/mman.h>

#include "preload/system/kernel.h"
#include "preload/system/lock.h"
#include "preload/system/mapping.h"

// Small sizes are rounded to a power of two and cut from slabs; the rest are mappings.
enum { SMALLEST_ORDER = 6, LARGEST_ORDER = 16, SLAB_SIZE = 1 << 20 };

static void *free_lists[LARGEST_ORDER + 1];
static char *slab;
static size_t slab_left;
static uint64_t bytes_in_use;

static unsigned order_of(size_t size) { return most(bit_width(size - 1), SMALLEST_ORDER); }

static void *cut_from_slab(size_t size) {
    if (slab_left < size) {
        slab = mapping_add(SLAB_SIZE);
        slab_left = slab ? SLAB_SIZE : 0;
        if (!slab) return NULL;
    }
    slab += size;
    slab_left -= size;
    return slab - size;
}

static void *allocate_small(unsigned order) {
    void **reused = free_lists[order];
    if (!reused) return cut_from_slab((size_t)1 << order);
    free_lists[order] = *reused;
    return memset(reused, 0, (size_t)1 << order);
}

void *memory_allocate(size_t size) {
    unsigned order = order_of(size);
    lock_acquire();
    void *memory = order > LARGEST_ORDER ? mapping_add(size) : allocate_small(order);
    if (memory) bytes_in_use += size;
    lock_release();
    return memory;
}

void *memory_allocate_resident(size_t size) {
    void *memory = memory_allocate(size);
    if (memory && size >= (size_t)2 * PAGE)
        KERNEL(madvise, round_down((uintptr_t)memory, PAGE), size, MADV_POPULATE_WRITE);
    return memory;
}

void memory_release(void *memory, size_t size) {
    if (!memory) return;
    unsigned order = order_of(size);
    lock_acquire();
    bytes_in_use -= size;
    if (order > LARGEST_ORDER) {
        mapping_remove(memory);
    } else {
        *(void **)memory = free_lists[order];
        free_lists[order] = memory;
    }
    lock_release();
}

uint64_t memory_in_use(void) { return bytes_in_use; }
