// The malloc family. The four common calls have a fast path for glibc's allocator.
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include "preload/heap/allocator.h"
#include "preload/heap/resize.h"
#include "preload/hooks/call.h"

EXPORTED void free_sized(void *block, size_t size);
EXPORTED void free_aligned_sized(void *block, size_t alignment, size_t size);

// Only once the process has started are the allocator's functions known, hence their addresses.
#define FUNCTION(name) ((void **)&allocator.name)

HOT struct call make_call(void **function, uintptr_t first, uintptr_t second,
                          const struct hook_frame *hook) {
    if (UNLIKELY(!*function)) process_start();
    return (struct call){*function, {first, second}, &allocator.heap, hook};
}

static __attribute__((noinline)) void *allocate_generally(void **function, uintptr_t first,
                                                          uintptr_t second, size_t size,
                                                          const struct hook_frame *hook) {
    struct call call = make_call(function, first, second, hook);
    // Whatever defines malloc before us is passing its calls on after all.
    if (UNLIKELY(allocator.blindness == FORMAT_LOSS_OWN_MALLOC) && function == FUNCTION(malloc) &&
        process_is_recording())
        ATOMIC_AND(store_header->losses, ~FORMAT_LOSS_OWN_MALLOC);
    return call_allocate(&call, size);
}

static __attribute__((noinline)) void release_generally(void *block,
                                                        const struct hook_frame *hook) {
    struct call call = make_call(FUNCTION(free), (uintptr_t)block, 0, hook);
    call_release(&call, block);
}

static __attribute__((noinline)) void *resize_generally(void *block, size_t size,
                                                        const struct hook_frame *hook) {
    struct call call = make_call(FUNCTION(realloc), (uintptr_t)block, size, hook);
    return call_resize(&call, block, size);
}

HOT void *allocate_rarely(void **function, uintptr_t first, uintptr_t second, size_t size,
                          const struct hook_frame *hook) {
    void *block = allocate_generally(function, first, second, size, hook);
    KEEP_HOOK_FRAME();
    return block;
}

HOT void *allocate(void **function, uintptr_t first, uintptr_t second, size_t size,
                   const struct hook_frame *hook) {
    struct thread *thread = thread_current;
    if (!thread_enter_quickly(thread)) return allocate_rarely(function, first, second, size, hook);
    // Our cache misses overlap the allocator's and each other.
    stack_cache_prefetch(&thread->cache, hook);
    void *block = call_forward(&(struct call){*function, {first, second}, NULL, NULL});
    block_map_prefetch(&glibc_heap, (uintptr_t)block);
    if (LIKELY(block))
        count_allocation(thread, &glibc_heap, site_of_caller(thread, hook, 0), (uintptr_t)block,
                         size, 0);
    thread_leave(thread);
    return block;
}

HOT void release(void *block, const struct hook_frame *hook) {
    if (!block) return;
    struct thread *thread = thread_current;
    if (UNLIKELY(code_range_holds(allocator.loader, hook->return_address)) ||
        !thread_enter_quickly(thread)) {
        release_generally(block, hook);
        KEEP_HOOK_FRAME();
        return;
    }
    __builtin_prefetch((size_t *)block - 1, 1); // glibc's cache miss can overlap ours
    count_release(thread, &glibc_heap, (uintptr_t)block, hook->return_address);
    thread_leave(thread);
    allocator.free(block);
}

HOT void *resize(void *block, size_t size, const struct hook_frame *hook) {
    if (!block) return allocate(FUNCTION(realloc), 0, size, size, hook);
    struct thread *thread = thread_current;
    if (!thread_enter_quickly(thread)) {
        block = resize_generally(block, size, hook);
        KEEP_HOOK_FRAME();
        return block;
    }
    struct resize pending = resize_begin(&glibc_heap, block, size);
    block = allocator.realloc(block, size);
    resize_note_return(&pending);
    struct site_ref at = block ? site_of_caller(thread, hook, 0) : (struct site_ref){0};
    resize_end(thread, &glibc_heap, &pending, at, block);
    thread_leave(thread);
    return block;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

EXPORTED void *malloc(size_t size) {
    return allocate(FUNCTION(malloc), size, 0, size, HOOK_FRAME());
}

EXPORTED void *calloc(size_t count, size_t size) {
    return allocate(FUNCTION(calloc), count, size, count * size, HOOK_FRAME());
}

EXPORTED void *realloc(void *block, size_t size) { return resize(block, size, HOOK_FRAME()); }

EXPORTED void free(void *block) { release(block, HOOK_FRAME()); }

EXPORTED void *reallocarray(void *block, size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size)) {
        errno = ENOMEM;
        return NULL;
    }
    if (!allocator.realloc) process_start();
    if (allocator.outer_realloc) return allocator.outer_realloc(block, size);
    return resize(block, size, HOOK_FRAME());
}

HOT void release_sized(void *block, const struct hook_frame *hook) {
    if (!allocator.free) process_start();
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
    return allocate(FUNCTION(aligned_alloc), alignment, size, size, HOOK_FRAME());
}

EXPORTED void *memalign(size_t alignment, size_t size) {
    return allocate_rarely(FUNCTION(memalign), alignment, size, size, HOOK_FRAME());
}

EXPORTED void *valloc(size_t size) {
    return allocate_rarely(FUNCTION(valloc), size, 0, size, HOOK_FRAME());
}

EXPORTED void *pvalloc(size_t size) {
    return allocate_rarely(FUNCTION(pvalloc), size, 0, size, HOOK_FRAME());
}

static void *align_by_posix(void **result, size_t alignment, size_t size, int *error) {
    *error = allocator.posix_memalign(result, alignment, size);
    return *error ? NULL : *result;
}

EXPORTED int posix_memalign(void **result, size_t alignment, size_t size) {
    if (!allocator.posix_memalign) process_start();
    int error = 0;
    struct call call = {align_by_posix,
                        {(uintptr_t)result, alignment, size, (uintptr_t)&error},
                        &allocator.heap,
                        HOOK_FRAME()};
    call_allocate(&call, size);
    return error;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
