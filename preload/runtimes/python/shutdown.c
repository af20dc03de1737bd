#include "preload/runtimes/python/shutdown.h"

#include <linux/futex.h>

#include "preload/runtimes/python/interpreter.h"
#include "preload/state/process.h"
#include "preload/system/kernel.h"

// A reader that a signal handler has jumped out of never returns.
enum { LONGEST_WAIT_MS = 5000 };

static unsigned readers;
static INHERITED void (*free_behind)(void *context, void *block);

static bool has_readers(void) { return (int)__atomic_load_n(&readers, __ATOMIC_SEQ_CST) > 0; }

// Readers that come after finalising has begun turn back, so one wait is enough.
static COLD void wait_for_readers(void) {
    const struct timespec millisecond = {.tv_nsec = 1000000};
    for (unsigned waited = 0; process_is_recording() && has_readers(); waited++) {
        if (waited == LONGEST_WAIT_MS) PUBLISH(readers, 0);
        KERNEL(futex, &readers, FUTEX_WAIT_PRIVATE, LOAD(readers), &millisecond);
    }
}

// Thread states are raw blocks.
static void release_raw(void *context, void *block) {
    if (UNLIKELY(python.is_finalizing())) {
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
        wait_for_readers();
    }
    free_behind(context, block);
}

// After a restart, any other function than the first may have ours behind it.
void shutdown_hook(void) {
    struct python_allocator raw;
    python.get_allocator(PYTHON_RAW, &raw);
    if (free_behind && raw.free != free_behind) return;
    free_behind = raw.free;
    raw.free = release_raw;
    python.set_allocator(PYTHON_RAW, &raw);
}

bool shutdown_hold(void) {
    if (python.is_finalizing()) return false;
    __atomic_add_fetch(&readers, 1, __ATOMIC_SEQ_CST);
    if (LIKELY(!python.is_finalizing())) return true;
    shutdown_release();
    return false;
}

void shutdown_release(void) { __atomic_sub_fetch(&readers, 1, __ATOMIC_RELEASE); }
