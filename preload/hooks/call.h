// The general path: makes one call of any allocator and counts it. No state is held while the
// allocator runs, so it may call back, throw or fork.
#ifndef HEAPSHAPE_HOOKS_CALL_H
#define HEAPSHAPE_HOOKS_CALL_H

#include "preload/heap/block_map.h"
#include "preload/system/machine.h"

// Any function of up to four integers or pointers.
struct call {
    void *function;
    uintptr_t arguments[4];
    const struct heap *heap;
    const struct hook_frame *hook;
};

HOT void *call_forward(const struct call *call) {
    void *(*function)(uintptr_t, uintptr_t, uintptr_t, uintptr_t) = call->function;
    const uintptr_t *arguments = call->arguments;
    return function(arguments[0], arguments[1], arguments[2], arguments[3]);
}

// Set while an allocator runs whose calls of malloc are counted as its own.
extern INTERNAL __thread bool call_is_backing;

HOT void *call_forward_counted(const struct call *call) {
    call_is_backing = call->heap->backing != NULL;
    void *result = call_forward(call);
    call_is_backing = false;
    return result;
}

// As a size: the block is a string, as long as it turns out to be.
#define CALL_STRING_SIZE SIZE_MAX

// The function returns a block of `size` bytes, or NULL.
void *call_allocate(const struct call *call, size_t size);

// The function releases `block`, which may be NULL.
void call_release(const struct call *call, void *block);

// The function behaves as realloc.
void *call_resize(const struct call *call, void *block, size_t size);

#endif
