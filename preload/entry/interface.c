// What heapshape.h calls.
#include "preload/entry/pools.h"
#include "preload/entry/regions.h"
#include "preload/system/compiler.h"

EXPORTED const struct heapshape_interface heapshape_interface_1 = {
    .read = regions_read_counters,
    .region_begin = regions_begin,
    .region_end = regions_end,
    .pool = pools_open,
    .pool_alloc = pools_allocate,
    .pool_free = pools_free,
    .pool_resize = pools_resize,
    .pool_release = pools_release,
    .pool_move = pools_move,
};
