#include "preload/state/process.h"

#include "preload/store/store.h"
#include "preload/system/kernel.h"

INHERITED struct process process = {.first_generation = 1};

void process_next_generation(void) {
    INVARIANT(lock_is_held());
    PUBLISH(fork_guard.generation, ++process.last_generation);
}

bool process_owns_caller(void) {
    return fork_guard.generation && process.is_recording && KERNEL(getpid) == store_header->pid;
}
