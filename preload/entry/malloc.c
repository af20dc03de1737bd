// The malloc family. While the allocator is plain, the common calls are counted in line.
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include "preload/allocators/call.h"
#include "preload/entry/recording.h"

EXPORTED void free_sized(void *block, size_t size);
EXPORTED void free_aligned_sized(void *block, size_t alignment, size_t size);

// Only once the process has started are the allocator's functions known, hence their addresses.
#define FUNCTION(name) ((void **)&allocator.name)

HOT struct call make_call(void **function, uintptr_t first, uintptr_t second,
                          const struct hook_frame *hook) {
    if (UNLIKELY(!*function)) recording_start();
    return (struct call){*function, {first, second}, &allocator.heap, hook};
}

// Whatever defines malloc before us is passing its calls on after all.
static COLD void note_call_through_own_malloc(void) {
    if (process_is_recording() && LOAD(store_header->losses) & FORMAT_LOSS_OWN_MALLOC)
        ATOMIC_AND(store_header->losses, ~FORMAT_LOSS_OWN_MALLOC);
}

static __attribute__((noinline)) void *allocate_out_of_line(void **function, uintptr_t first,
                                                            uintptr_t second, size_t size,
                                                            const struct hook_frame *hook) {
    struct call call = make_call(function, first, second, hook);
    if (UNLIKELY(allocator.blindness == FORMAT_LOSS_OWN_MALLOC) && function == FUNCTION(malloc))
        note_call_through_own_malloc();
    path_prepare(hook);
    return call_allocate(&call, size);
}

static __attribute__((noinline)) void release_if_not_plain(void *block,
                                                           const struct hook_frame *hook) {
    struct call call = make_call(FUNCTION(free), (uintptr_t)block, 0, hook);
    if (UNLIKELY(code_range_holds(allocator.loader, hook->return_address)))
        allocator_note_loader_release(block);
    call_release(&call, block);
}

static __attribute__((noinline)) void *resize_if_not_plain(void *block, size_t size,
                                                           const struct hook_frame *hook) {
    struct call call = make_call(FUNCTION(realloc), (uintptr_t)block, size, hook);
    return call_resize(&call, block, size);
}

HOT void *allocate_if_not_plain(void **function, uintptr_t first, uintptr_t second, size_t size,
                                const struct hook_frame *hook) {
    void *block = allocate_out_of_line(function, first, second, size, hook);
    KEEP_HOOK_FRAME();
    return block;
}

HOT void *count_plain(void *block, size_t size, const struct hook_frame *hook) {
    if (LIKELY(block)) path_count_allocation(&glibc_heap, hook, block, size, 0);
    return block;
}

// The allocator's function `name` returns a block of `size` bytes for the further arguments.
#define ALLOCATE(name, size, ...)                                                                  \
    (LIKELY(allocator.is_plain)                                                                    \
         ? (path_prepare(HOOK_FRAME()),                                                            \
            count_plain(allocator.name(__VA_ARGS__), size, HOOK_FRAME()))                          \
         : allocate_if_not_plain(FUNCTION(name), FIRST_TWO(__VA_ARGS__, 0, 0), size,               \
                                 HOOK_FRAME()))
#define FIRST_TWO(first, second, ...) (uintptr_t)(first), (uintptr_t)(second)

HOT void release(void *block, const struct hook_frame *hook) {
    if (!block) return;
    if (UNLIKELY(!code_range_holds(allocator.plain_freers, hook->return_address))) {
        release_if_not_plain(block, hook);
        KEEP_HOOK_FRAME();
        return;
    }
    __builtin_prefetch((size_t *)block - 1, 1); // glibc's cache miss can overlap ours
    path_count_release(&glibc_heap, hook, block);
    allocator.free(block);
}

HOT void *resize(void *block, size_t size, const struct hook_frame *hook) {
    if (!block) return ALLOCATE(realloc, size, NULL, size);
    struct resize pending;
    if (UNLIKELY(!allocator.is_plain || !path_begin_resize(&pending, &glibc_heap, block, size))) {
        block = resize_if_not_plain(block, size, hook);
        KEEP_HOOK_FRAME();
        return block;
    }
    block = allocator.realloc(block, size);
    path_end_resize(&pending, &glibc_heap, hook, block);
    return block;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

EXPORTED void *malloc(size_t size) { return ALLOCATE(malloc, size, size); }

EXPORTED void *calloc(size_t count, size_t size) {
    return ALLOCATE(calloc, count * size, count, size);
}

EXPORTED void *realloc(void *block, size_t size) { return resize(block, size, HOOK_FRAME()); }

EXPORTED void free(void *block) { release(block, HOOK_FRAME()); }

EXPORTED void *reallocarray(void *block, size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size)) {
        errno = ENOMEM;
        return NULL;
    }
    if (!allocator.realloc) recording_start();
    if (allocator.outer_realloc) return allocator.outer_realloc(block, size);
    return resize(block, size, HOOK_FRAME());
}

HOT void release_sized(void *block, const struct hook_frame *hook) {
    if (!allocator.free) recording_start();
    if (allocator.outer_free)
        allocator.outer_free(block);
    else
        release(block, hook);
}

void free_sized(void *block, size_t size) {
    (void)size;
    release_sized(block, HOOK_FRAME());
}

void free_aligned_sized(void *block, size_t alignment, size_t size) {
    (void)alignment, (void)size;
    release_sized(block, HOOK_FRAME());
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size) {
    return ALLOCATE(aligned_alloc, size, alignment, size);
}

EXPORTED void *memalign(size_t alignment, size_t size) {
    return allocate_if_not_plain(FUNCTION(memalign), alignment, size, size, HOOK_FRAME());
}

EXPORTED void *valloc(size_t size) {
    return allocate_if_not_plain(FUNCTION(valloc), size, 0, size, HOOK_FRAME());
}

EXPORTED void *pvalloc(size_t size) {
    return allocate_if_not_plain(FUNCTION(pvalloc), size, 0, size, HOOK_FRAME());
}

static void *align_by_posix(void **result, size_t alignment, size_t size, int *error) {
    *error = allocator.posix_memalign(result, alignment, size);
    return *error ? NULL : *result;
}

EXPORTED int posix_memalign(void **result, size_t alignment, size_t size) {
    if (!allocator.posix_memalign) recording_start();
    int error = 0;
    struct call call = {align_by_posix,
                        {(uintptr_t)result, alignment, size, (uintptr_t)&error},
                        &allocator.heap,
                        HOOK_FRAME()};
    call_allocate_shared(&call, size);
    return error;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
