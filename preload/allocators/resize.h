// Counts one realloc, in two halves around the real call.
#ifndef HEAPSHAPE_ALLOCATORS_RESIZE_H
#define HEAPSHAPE_ALLOCATORS_RESIZE_H

#include <errno.h>

#include "preload/count/count.h"

struct resize {
    uintptr_t old_address;
    struct block old;
    size_t size;
    uint32_t first_generation; // the process's, which differs if a fork came between the halves
    bool may_remap;
    int saved_errno; // if `may_remap`
};

// Takes the old block from the map first: another thread can get its address before the real
// realloc returns.
void resize_begin(struct resize *resize, const struct heap *heap, void *block, size_t size);

// Must follow the real call at once, even if the resize will not be counted.
HOT void resize_note_return(struct resize *resize) {
    if (LIKELY(!resize->may_remap)) return;
    resize->may_remap = errno == 0;
    if (errno == 0) errno = resize->saved_errno;
}

// `result` is what the real call returned. On failure the old block is put back.
void resize_end(struct counter *counter, const struct heap *heap, const struct resize *resize,
                struct site_ref at, void *result);

#endif
