#include "preload/python/python.h"

#include "preload/heap/site.h"
#include "preload/hooks/call.h"
#include "preload/python/code.h"
#include "preload/python/objects.h"
#include "preload/python/shutdown.h"
#include "preload/python/stacks.h"
#include "preload/system/environment.h"

static INHERITED bool was_running;

static bool is_running(void) { return python.main_interpreter() != NULL; }

// PYTHONMALLOC and -X dev replace the allocators while CPython reads its settings, so the hooks
// wait for the interpreter to exist. It then calls malloc before it makes its first object. A
// program may finalise it and start another.
static COLD void note_start_or_end(void) {
    lock_acquire();
    bool has_started = !was_running && is_running();
    if (has_started) {
        objects_hook();
        code_watch_deaths();
        shutdown_hook();
        ATOMIC_OR(store_header->conditions, FORMAT_PYTHON_FOLLOWED);
    }
    PUBLISH(was_running, has_started || (was_running && is_running()));
    lock_release();
}

static struct site_ref refine(struct thread *thread, struct site_ref native,
                              const struct call *call) {
    if (LIKELY(call->heap->index == HEAP_PYTHON)) return stacks_join(thread, native, call->hook);
    if (UNLIKELY(LOAD(was_running) != is_running())) note_start_or_end();
    if (!stacks_may_be_in_python(thread, native) || !shutdown_hold()) return native;
    struct site_ref joined = stacks_join(thread, native, call->hook);
    shutdown_release();
    return joined;
}

static bool is_disabled(void) {
    const char *setting = environment_get("HEAPSHAPE_PYTHON");
    return setting && strcmp(setting, "0") == 0;
}

void python_start(void) {
    if (!process.is_recording || !runtime_is_linked()) return;
    if (is_disabled())
        ATOMIC_OR(store_header->conditions, FORMAT_PYTHON_DISABLED);
    else if (!runtime_load())
        ATOMIC_OR(store_header->conditions, FORMAT_PYTHON_UNKNOWN);
    else
        site_set_refiner(refine);
}
