// Recognises an allocator that is built into a binary, whose blocks never pass through malloc.
#ifndef HEAPSHAPE_SYMBOLS_OWN_HEAP_H
#define HEAPSHAPE_SYMBOLS_OWN_HEAP_H

#include "report/symbols/binary.h"

// NULL for OWN_HEAP_NONE.
extern const char *const own_heap_names[OWN_HEAP_COUNT];

enum own_heap own_heap_find(struct binary *binary);

#endif
