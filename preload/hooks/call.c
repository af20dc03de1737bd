#include "preload/hooks/call.h"

#include "preload/heap/allocator.h"
#include "preload/heap/resize.h"
#include "preload/stack/module.h"

__thread bool call_is_backing;

HOT bool is_counted(const struct call *call) {
    return !call_is_backing && process_is_recording() &&
           !allocator_made_call(call->hook->return_address);
}

static struct site_ref find_site(struct thread *thread, const struct call *call) {
    unsigned layer = call->heap->layer;
    struct site_ref at = site_refine ? site_refine(thread, call) : (struct site_ref){0};
    if (!at.site) at = site_of_caller(thread, call->hook, layer);
    if (UNLIKELY(at.site && at.site->layer != layer))
        at = site_of_node(thread, at.site->subject, layer);
    return at;
}

void *call_allocate(const struct call *call, size_t size) {
    if (!is_counted(call)) return call_forward(call);
    void *block = call_forward_counted(call);
    struct thread *thread = block ? thread_enter() : NULL;
    if (!thread) return block;
    if (size == CALL_STRING_SIZE) size = strlen(block) + 1;
    count_allocation(thread, call->heap, find_site(thread, call), (uintptr_t)block, size, 0);
    thread_leave(thread);
    return block;
}

static COLD void check_for_unload(const void *block) {
    if (!module_loaded_as(block)) return;
    lock_acquire();
    if (module_note_freed(block)) process_renew_ticket();
    lock_release();
}

void call_release(const struct call *call, void *block) {
    if (!block || !is_counted(call)) {
        call_forward(call);
        return;
    }
    if (code_range_holds(allocator.loader, call->hook->return_address)) check_for_unload(block);
    struct thread *thread = thread_enter();
    if (thread) {
        count_release(thread, call->heap, (uintptr_t)block, call->hook->return_address);
        thread_leave(thread);
    }
    call_forward_counted(call);
}

void *call_resize(const struct call *call, void *block, size_t size) {
    if (!block) return call_allocate(call, size);
    if (!is_counted(call)) return call_forward(call);
    struct thread *thread = thread_enter();
    if (!thread) return call_forward(call);
    uint32_t generation = process.first_ticket;
    struct resize resize = resize_begin(call->heap, block, size);
    thread_leave(thread);
    void *result = call_forward_counted(call);
    resize_note_return(&resize);
    if (!(thread = thread_enter())) return result;
    if (generation == process.first_ticket) {
        struct site_ref at = result ? find_site(thread, call) : (struct site_ref){0};
        resize_end(thread, call->heap, &resize, at, result);
    }
    thread_leave(thread);
    return result;
}
