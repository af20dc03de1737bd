// The one path by which every allocator's calls are counted. It is inlined over the heap's
// description, so a constant one costs only what it uses. The allocator runs before or after each
// function here, never inside.
#ifndef HEAPSHAPE_ALLOCATORS_PATH_H
#define HEAPSHAPE_ALLOCATORS_PATH_H

#include "preload/allocators/allocator.h"
#include "preload/allocators/resize.h"
#include "preload/survey/survey.h"

// Precedes an allocation, so that our cache miss overlaps the allocator's.
HOT void path_prepare(const struct hook_frame *hook) {
    stack_cache_prefetch(&thread_current->cache, hook);
}

// Follows an allocation that succeeded, and that has written `filled` bytes of the block.
HOT void path_count_allocation(const struct heap *heap, const struct hook_frame *hook,
                               const void *block, size_t size, size_t filled) {
    struct counter *counter = counter_enter();
    if (UNLIKELY(!counter)) return;
    uintptr_t address = (uintptr_t)block;
    struct guess place = block_map_guess_place(heap, address);
    __builtin_prefetch(place.slot, 1); // while the stack is being recognised
    if (count_allocation(counter, heap, place, site_of_call(counter, heap, hook), address, size, 0))
        survey_if_due(counter, filled);
    counter_leave(counter);
}

// Precedes the release of a block.
HOT void path_count_release(const struct heap *heap, const struct hook_frame *hook,
                            const void *block) {
    struct counter *counter = counter_enter();
    if (UNLIKELY(!counter)) return;
    if (count_release(counter, heap, (uintptr_t)block, hook)) survey_if_due(counter, 0);
    counter_leave(counter);
}

// Precedes the resize of a block. If this returns true, path_end_resize must follow that at once.
HOT bool path_begin_resize(struct resize *resize, const struct heap *heap, void *block,
                           size_t size) {
    struct counter *counter = counter_enter();
    if (UNLIKELY(!counter)) return false;
    resize_begin(resize, heap, block, size);
    counter_leave(counter);
    return true;
}

// `result` is what the allocator returned.
HOT void path_end_resize(struct resize *resize, const struct heap *heap,
                         const struct hook_frame *hook, void *result) {
    resize_note_return(resize);
    struct counter *counter = counter_enter();
    if (UNLIKELY(!counter)) return;
    if (LIKELY(resize->first_generation == process.first_generation)) {
        struct site_ref at = result ? site_of_call(counter, heap, hook) : (struct site_ref){0};
        resize_end(counter, heap, resize, at, result);
        survey_if_due(counter, resize->old.size);
    }
    counter_leave(counter);
}

#endif
