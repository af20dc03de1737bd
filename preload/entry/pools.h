// A program's own allocators, as heapshape.h describes them. Each counts in a layer of its own.
#ifndef HEAPSHAPE_ENTRY_POOLS_H
#define HEAPSHAPE_ENTRY_POOLS_H

#include <stddef.h>

int pools_open(const char *name);
void pools_allocate(int pool, void *block, size_t size);
void pools_free(int pool, void *block);
void pools_resize(int pool, void *old_block, void *new_block, size_t size);
void pools_move(int pool, void *old_block, void *new_block);
void pools_release(int pool, void *start, size_t size);

#endif
