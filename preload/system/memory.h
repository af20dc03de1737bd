// The recorder's own memory. It never comes from malloc: whether realloc copies a block depends on
// its neighbours. A forked child keeps what was allocated, but never reuses it.
#ifndef HEAPSHAPE_SYSTEM_MEMORY_H
#define HEAPSHAPE_SYSTEM_MEMORY_H

#include "preload/system/compiler.h"

// Zeroed and aligned to a cache line, or NULL. Takes the lock.
void *memory_allocate(size_t size);

// For what will all be touched soon. Its pages come in one call, not in a fault or two each.
void *memory_allocate_resident(size_t size);

// `size` is the one that was asked for. `memory` may be NULL.
void memory_release(void *memory, size_t size);

uint64_t memory_in_use(void);

#endif
