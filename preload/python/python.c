#include "preload/python/python.h"

#include "preload/heap/site.h"
#include "preload/hooks/call.h"
#include "preload/python/code.h"
#include "preload/python/objects.h"
#include "preload/python/shutdown.h"
#include "preload/python/stacks.h"
#include "preload/system/environment.h"
#include "preload/system/text.h"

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
    }
    PUBLISH(was_running, has_started || (was_running && is_running()));
    lock_release();
}

// The caller may not hold the GIL, and may have nothing to do with Python.
static __attribute__((noinline)) struct site_ref find_native_call_site(struct thread *thread,
                                                                       const struct call *call) {
    if (UNLIKELY(LOAD(was_running) != is_running())) note_start_or_end();
    struct site_ref at = site_of_caller(thread, call->hook, call->heap->layer);
    if (!at.site || !stacks_may_be_in_python(thread, at) || !shutdown_hold()) return at;
    struct site_ref joined = stacks_find_site(thread, call->hook);
    shutdown_release();
    return joined.site ? joined : at;
}

static struct site_ref find_site(struct thread *thread, const struct call *call) {
    return call->heap->index == HEAP_PYTHON ? stacks_find_site(thread, call->hook)
                                            : find_native_call_site(thread, call);
}

static bool is_disabled(void) {
    const char *setting = environment_get("HEAPSHAPE_PYTHON");
    return setting && strcmp(setting, "0") == 0;
}

// With -E or -I the variable is ignored. Any option of those letters is taken for one of them.
static bool is_on_malloc(void) {
    const char *setting = environment_get("PYTHONMALLOC");
    if (!setting || strncmp(setting, "malloc", strlen("malloc")) != 0) return false;
    for (char **word = environment_arguments(); *word && *++word && **word == '-';)
        if (text_contains(*word, "E") || text_contains(*word, "I")) return false;
    return true;
}

void python_start(void) {
    if (!process.is_recording) return;
    if (is_on_malloc()) ATOMIC_OR(store_header->conditions, FORMAT_PYTHON_ON_MALLOC);
    if (!runtime_is_linked()) return;
    unsigned condition = is_disabled()    ? FORMAT_PYTHON_DISABLED
                         : runtime_load() ? FORMAT_PYTHON_FOLLOWED
                                          : FORMAT_PYTHON_UNKNOWN;
    ATOMIC_OR(store_header->conditions, condition);
    if (condition == FORMAT_PYTHON_FOLLOWED) site_set_refiner(find_site);
}
