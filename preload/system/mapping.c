#include "preload/system/mapping.h"

#include <sys/mman.h>

#include "preload/system/image.h"
#include "preload/system/kernel.h"

// A fork may come at any moment, so entries never move: one that ends at 0 is free.
static INHERITED struct mapping first_mappings[64], *mappings = first_mappings;
static INHERITED size_t capacity = LENGTH(first_mappings);
static bool may_be_locked;

static long map_pages(size_t size) {
    return KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

// A mapping that grows stays unlocked, so only one page ever counts against the limit.
static void *map_unlocked(size_t size) {
    if (!may_be_locked) return kernel_address(map_pages(size));
    long page = map_pages(PAGE);
    if (page < 0) return NULL;
    KERNEL(munlock, page, PAGE);
    long grown = KERNEL(mremap, page, PAGE, size, MREMAP_MAYMOVE);
    if (grown < 0) KERNEL(munmap, page, PAGE);
    return kernel_address(grown);
}

static bool grow_list(void) {
    struct mapping *larger = map_unlocked(4 * capacity * sizeof *larger);
    if (!larger) return false;
    for (size_t i = 0; i < capacity; i++) larger[i] = mappings[i];
    PUBLISH(mappings, larger);
    PUBLISH(capacity, 4 * capacity);
    return true;
}

void mapping_adopt(void *start, size_t size) {
    size_t i = 0;
    while (i < capacity && mappings[i].end) i++;
    if (!start || (i == capacity && !grow_list())) return;
    mappings[i].start = (uintptr_t)start;
    PUBLISH(mappings[i].end, round_up((uintptr_t)start + size, PAGE));
}

void *mapping_add(size_t size) {
    void *start = map_unlocked(size);
    mapping_adopt(start, size);
    return start;
}

void mapping_remove(void *start) {
    for (struct mapping *own = mappings; own < mappings + capacity; own++)
        if (own->start == (uintptr_t)start && own->end)
            KERNEL(munmap, start, EXCHANGE(own->end, 0) - own->start);
}

static struct mapping own_library(void) {
    struct dl_find_object found;
    _dl_find_object((void *)own_library, &found);
    return (struct mapping){(uintptr_t)found.dlfo_map_start,
                            round_up((uintptr_t)found.dlfo_map_end, PAGE)};
}

struct mapping mapping_next(uintptr_t address) {
    struct mapping next = {UINTPTR_MAX, UINTPTR_MAX};
    for (size_t i = 0; i <= capacity; i++) {
        struct mapping mapping = i < capacity ? mappings[i] : own_library();
        if (mapping.end > address && mapping.start < next.start) next = mapping;
    }
    return next;
}

void mapping_unlock_all(void) {
    may_be_locked = true;
    for (struct mapping own = mapping_next(0); own.start < own.end; own = mapping_next(own.end))
        KERNEL(munlock, own.start, own.end - own.start);
}
