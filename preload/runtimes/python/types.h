// Reads the type of an object from its header. Another thread may be freeing either.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_TYPES_H
#define HEAPSHAPE_RUNTIMES_PYTHON_TYPES_H

#include "preload/count/heap.h"

// As `find_type` in struct heap.
bool types_find(uintptr_t address, size_t size, struct object_type *type);

#endif
