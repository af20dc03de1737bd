#include "preload/allocators/call.h"

__thread bool call_is_backing;

void *call_allocate_shared(const struct call *call, size_t size) {
    return call_allocate(call, size);
}

void call_release_shared(const struct call *call, void *block) { call_release(call, block); }

void *call_resize(const struct call *call, void *block, size_t size) {
    if (!block) return call_allocate_shared(call, size);
    struct resize resize;
    if (!call_is_counted(call) || !path_begin_resize(&resize, call->heap, block, size))
        return call_forward(call);
    void *result = call_forward_counted(call);
    path_end_resize(&resize, call->heap, call->hook, result);
    return result;
}
