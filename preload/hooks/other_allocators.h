// Counts the calls by which jemalloc, tcmalloc and mimalloc bypass malloc.
#ifndef HEAPSHAPE_HOOKS_OTHER_ALLOCATORS_H
#define HEAPSHAPE_HOOKS_OTHER_ALLOCATORS_H

// Once, after allocator_start. Does nothing under glibc's allocator.
void other_allocators_hook(void);

#endif
