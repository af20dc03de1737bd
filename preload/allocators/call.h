// Makes one call of any allocator, and has it counted unless it is part of another that is.
#ifndef HEAPSHAPE_ALLOCATORS_CALL_H
#define HEAPSHAPE_ALLOCATORS_CALL_H

#include "preload/allocators/path.h"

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

HOT bool call_is_counted(const struct call *call) {
    return !call_is_backing &&
           (call->heap->backing || !allocator_made_call(call->hook->return_address));
}

// As a size: the block is a string, as long as it turns out to be.
#define CALL_STRING_SIZE SIZE_MAX

// The function returns a block of `size` bytes, or NULL.
HOT void *call_allocate(const struct call *call, size_t size) {
    if (UNLIKELY(!call_is_counted(call))) return call_forward(call);
    void *block = call_forward_counted(call);
    if (UNLIKELY(!block)) return NULL;
    size_t filled = UNLIKELY(size == CALL_STRING_SIZE) ? size = strlen(block) + 1 : 0;
    path_count_allocation(call->heap, call->hook, block, size, filled);
    return block;
}

// The function releases `block`, which may be NULL.
HOT void call_release(const struct call *call, void *block) {
    if (UNLIKELY(!block || !call_is_counted(call))) {
        call_forward(call);
        return;
    }
    path_count_release(call->heap, call->hook, block);
    call_forward_counted(call);
}

// The same two out of line, for functions that are too many or too rare for a copy each.
void *call_allocate_shared(const struct call *call, size_t size);
void call_release_shared(const struct call *call, void *block);

// The function behaves as realloc.
void *call_resize(const struct call *call, void *block, size_t size);

#endif
