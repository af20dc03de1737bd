// The ways to begin or end a process that run no fork handler or destructor.
#include <stdlib.h>
#include <unistd.h>

#include "preload/entry/recording.h"
#include "preload/store/store.h"
#include "preload/system/image.h"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

// The fork for signal handlers, which runs no fork handler.
EXPORTED pid_t _Fork(void) {
    pid_t pid = IMAGE_NEXT(_Fork)();
    if (pid == 0) recording_start();
    return pid;
}

// Shells and forked workers end this way.
#define DEFINE_EXIT(name)                                                                          \
    EXPORTED void name(int status) {                                                               \
        recording_finish(true);                                                                    \
        IMAGE_NEXT(name)(status);                                                                  \
        __builtin_unreachable();                                                                   \
    }
DEFINE_EXIT(_exit)
DEFINE_EXIT(_Exit)
DEFINE_EXIT(quick_exit)

// The parent ends inside this call, unless the fork fails.
EXPORTED int daemon(int keeps_directory, int keeps_streams) {
    bool was_running = process_owns_caller() && !(store_header->state & FORMAT_EXITED);
    recording_finish(true);
    int result = IMAGE_NEXT(daemon)(keeps_directory, keeps_streams);
    if (was_running && process_owns_caller()) ATOMIC_AND(store_header->state, ~FORMAT_EXITED);
    return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
