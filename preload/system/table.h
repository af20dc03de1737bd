// uthash on the recorder's own memory, for tables off the hot path. An item that could not be
// added has a null `hh.tbl`.
#ifndef HEAPSHAPE_SYSTEM_TABLE_H
#define HEAPSHAPE_SYSTEM_TABLE_H

#include "preload/system/memory.h"

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(size) memory_allocate(size)
#define uthash_free(memory, size) memory_release(memory, size)
#include <uthash.h>

#endif
