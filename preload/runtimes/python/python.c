#include "preload/runtimes/python/python.h"

#include "preload/runtimes/python/code.h"
#include "preload/runtimes/python/objects.h"
#include "preload/runtimes/python/shutdown.h"
#include "preload/runtimes/python/stacks.h"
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
static struct site_ref refine_site(struct counter *counter, const struct hook_frame *hook,
                                   struct site_ref native) {
    if (UNLIKELY(LOAD(was_running) != is_running())) note_start_or_end();
    if (!stacks_may_be_in_python(counter, native) || !shutdown_hold()) return native;
    struct site_ref joined = stacks_find_site(counter, hook);
    shutdown_release();
    return joined.site ? joined : native;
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

static bool start(void) {
    if (is_on_malloc()) ATOMIC_OR(store_header->conditions, FORMAT_PYTHON_ON_MALLOC);
    if (!interpreter_is_linked()) return false;
    if (interpreter_is_free_threaded())
        ATOMIC_OR(store_header->conditions, FORMAT_PYTHON_FREE_THREADED);
    unsigned condition = is_disabled()        ? FORMAT_PYTHON_DISABLED
                         : interpreter_load() ? FORMAT_PYTHON_FOLLOWED
                                              : FORMAT_PYTHON_UNKNOWN;
    ATOMIC_OR(store_header->conditions, condition);
    return condition == FORMAT_PYTHON_FOLLOWED;
}

const struct runtime python_runtime = {start, refine_site};
