// Counts the calls by which jemalloc, tcmalloc and mimalloc bypass malloc.
#ifndef HEAPSHAPE_ALLOCATORS_OTHER_ALLOCATORS_H
#define HEAPSHAPE_ALLOCATORS_OTHER_ALLOCATORS_H

// Once, after allocator_start. Needs the lock's private stack.
void other_allocators_hook(void);

#endif
