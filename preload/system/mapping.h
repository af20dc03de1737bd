// The recorder's own mappings. They are listed so that they can stay out of the memory that a
// program locks, which is limited. All of this needs the lock.
#ifndef HEAPSHAPE_SYSTEM_MAPPING_H
#define HEAPSHAPE_SYSTEM_MAPPING_H

#include "preload/system/compiler.h"

struct mapping {
    uintptr_t start;
    uintptr_t end;
};

// Zeroed pages that cost nothing until touched, or NULL.
void *mapping_add(size_t size);

// Lists pages that were mapped some other way.
void mapping_adopt(void *start, size_t size);

// Unmaps the listed mapping that begins at `start`, if there is one.
void mapping_remove(void *start);

// The lowest of them that ends above `address`; an empty one at the top of memory if none does.
struct mapping mapping_next(uintptr_t address);

// After mlockall: unlocks them, and those that are added later.
void mapping_unlock_all(void);

#endif
