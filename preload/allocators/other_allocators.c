// These names are not exported: programs take a defined `mallocx` to mean that jemalloc is there,
// and a plug-in may bring an `operator new` of its own.
#include "preload/allocators/other_allocators.h"

#include "preload/allocators/allocator.h"
#include "preload/allocators/call.h"
#include "preload/allocators/redirect.h"
#include "preload/stack/loader.h"
#include "preload/system/image.h"

#define ALLOCATES(size) call_allocate_shared(&call, size)
#define RELEASES (call_release_shared(&call, (void *)a), NULL)
#define RESIZES(size) call_resize(&call, (void *)a, size)

// Each function, and what it does in terms of its arguments a, b, c and d.
#define FUNCTIONS(X)                                                                               \
    X(_Znwm, ALLOCATES(a))                                                                         \
    X(_Znam, ALLOCATES(a))                                                                         \
    X(_ZnwmRKSt9nothrow_t, ALLOCATES(a))                                                           \
    X(_ZnamRKSt9nothrow_t, ALLOCATES(a))                                                           \
    X(_ZnwmSt11align_val_t, ALLOCATES(a))                                                          \
    X(_ZnamSt11align_val_t, ALLOCATES(a))                                                          \
    X(_ZnwmSt11align_val_tRKSt9nothrow_t, ALLOCATES(a))                                            \
    X(_ZnamSt11align_val_tRKSt9nothrow_t, ALLOCATES(a))                                            \
    X(_ZdlPv, RELEASES)                                                                            \
    X(_ZdaPv, RELEASES)                                                                            \
    X(_ZdlPvm, RELEASES)                                                                           \
    X(_ZdaPvm, RELEASES)                                                                           \
    X(_ZdlPvRKSt9nothrow_t, RELEASES)                                                              \
    X(_ZdaPvRKSt9nothrow_t, RELEASES)                                                              \
    X(_ZdlPvSt11align_val_t, RELEASES)                                                             \
    X(_ZdaPvSt11align_val_t, RELEASES)                                                             \
    X(_ZdlPvmSt11align_val_t, RELEASES)                                                            \
    X(_ZdaPvmSt11align_val_t, RELEASES)                                                            \
    X(_ZdlPvSt11align_val_tRKSt9nothrow_t, RELEASES)                                               \
    X(_ZdaPvSt11align_val_tRKSt9nothrow_t, RELEASES)                                               \
    X(cfree, RELEASES)                                                                             \
    X(strdup, ALLOCATES(CALL_STRING_SIZE))                                                         \
    X(strndup, ALLOCATES(CALL_STRING_SIZE))                                                        \
    X(realpath, b ? call_forward(&call) : ALLOCATES(CALL_STRING_SIZE))                             \
    X(mallocx, ALLOCATES(a))                                                                       \
    X(rallocx, RESIZES(b))                                                                         \
    X(xallocx, resize_in_place(call))                                                              \
    X(dallocx, RELEASES)                                                                           \
    X(sdallocx, RELEASES)                                                                          \
    X(tc_malloc, ALLOCATES(a))                                                                     \
    X(tc_calloc, ALLOCATES(a *b))                                                                  \
    X(tc_memalign, ALLOCATES(b))                                                                   \
    X(tc_new, ALLOCATES(a))                                                                        \
    X(tc_newarray, ALLOCATES(a))                                                                   \
    X(tc_new_nothrow, ALLOCATES(a))                                                                \
    X(tc_newarray_nothrow, ALLOCATES(a))                                                           \
    X(tc_valloc, ALLOCATES(a))                                                                     \
    X(tc_cfree, RELEASES)                                                                          \
    X(tc_delete_sized, RELEASES)                                                                   \
    X(tc_deletearray_sized, RELEASES)                                                              \
    X(tc_realloc, RESIZES(b))                                                                      \
    X(tc_free, RELEASES)                                                                           \
    X(tc_free_sized, RELEASES)                                                                     \
    X(tc_delete, RELEASES)                                                                         \
    X(tc_deletearray, RELEASES)                                                                    \
    X(mi_malloc, ALLOCATES(a))                                                                     \
    X(mi_zalloc, ALLOCATES(a))                                                                     \
    X(mi_calloc, ALLOCATES(a *b))                                                                  \
    X(mi_mallocn, ALLOCATES(a *b))                                                                 \
    X(mi_malloc_small, ALLOCATES(a))                                                               \
    X(mi_malloc_aligned, ALLOCATES(a))                                                             \
    X(mi_zalloc_aligned, ALLOCATES(a))                                                             \
    X(mi_new, ALLOCATES(a))                                                                        \
    X(mi_new_n, ALLOCATES(a *b))                                                                   \
    X(mi_strdup, ALLOCATES(CALL_STRING_SIZE))                                                      \
    X(mi_strndup, ALLOCATES(CALL_STRING_SIZE))                                                     \
    X(mi_zalloc_small, ALLOCATES(a))                                                               \
    X(mi_calloc_aligned, ALLOCATES(a *b))                                                          \
    X(mi_new_nothrow, ALLOCATES(a))                                                                \
    X(mi_new_aligned, ALLOCATES(a))                                                                \
    X(mi_heap_malloc, ALLOCATES(b))                                                                \
    X(mi_heap_zalloc, ALLOCATES(b))                                                                \
    X(mi_heap_calloc, ALLOCATES(b *c))                                                             \
    X(mi_heap_malloc_aligned, ALLOCATES(b))                                                        \
    X(mi_heap_realloc, call_resize(&call, (void *)b, c))                                           \
    X(mi_reallocn, RESIZES(product(b, c)))                                                         \
    X(mi_rezalloc, RESIZES(b))                                                                     \
    X(mi_recalloc, RESIZES(product(b, c)))                                                         \
    X(mi_free_aligned, RELEASES)                                                                   \
    X(mi_free_size_aligned, RELEASES)                                                              \
    X(mi_realloc, RESIZES(b))                                                                      \
    X(mi_realloc_aligned, RESIZES(b))                                                              \
    X(mi_free, RELEASES)                                                                           \
    X(mi_free_size, RELEASES)

// A resize that overflows fails, and must not pass for one to size 0.
static size_t product(size_t count, size_t size) {
    return __builtin_mul_overflow(count, size, &size) ? PTRDIFF_MAX : size;
}

// xallocx returns the block's size afterwards, which is too small if it could not be resized.
static void *try_in_place(const struct call *call, size_t *size) {
    *size = (size_t)call_forward(call);
    return *size >= call->arguments[1] ? (void *)call->arguments[0] : NULL;
}

static void *resize_in_place(struct call call) {
    size_t size = 0;
    struct call adapted = {
        try_in_place, {(uintptr_t)&call, (uintptr_t)&size}, call.heap, call.hook};
    call_resize(&adapted, (void *)call.arguments[0], call.arguments[1]);
    return (void *)size;
}

#define DEFINE_HOOK(name, action)                                                                  \
    static INHERITED void *original_of_##name;                                                     \
    static void *hook_of_##name(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d) {              \
        struct call call = {original_of_##name, {a, b, c, d}, &allocator.heap, HOOK_FRAME()};      \
        return action;                                                                             \
    }
FUNCTIONS(DEFINE_HOOK)

// The report looks for allocators in the files that the profile names, and a library that takes its
// memory from one may never be on a stack.
static void name_libraries_with_allocators(void) {
    static const char *const marks[] = {"je_malloc", "_rjem_malloc", "mi_malloc", "tc_malloc"};
    for (size_t i = 0; i < LENGTH(marks); i++) {
        const struct link_map *map = image_that_defines(image_first(), marks[i]);
        if (map) loader_module_at((uintptr_t)map->l_ld);
    }
}

void other_allocators_hook(void) {
    name_libraries_with_allocators();
    if (allocator.is_glibc || allocator.blindness) return;
#define LIST_HOOK(name, action) {#name, hook_of_##name, &original_of_##name},
    const struct redirect redirects[] = {FUNCTIONS(LIST_HOOK)};
    redirect_functions(allocator.library, redirects, LENGTH(redirects));
}
