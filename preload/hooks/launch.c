// Notes each program that this one starts, so that the report can name those that left no file:
// static or setuid ones, and those whose environment lost LD_PRELOAD. Also sees _exit.
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "preload/process.h"
#include "preload/profile/records.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"
#include "preload/system/text.h"

#define NEXT(name) ((__typeof__(name) *)image_find_from(image_own()->l_next, #name))

static struct record_list launches;
static struct format_launch *spare; // left by a failure; a search of PATH has many

static struct format_launch *begin_launch(const char *path, uint32_t pid) {
    if (!process_is_recording() || !kernel_can_read((uintptr_t)path)) return NULL;
    struct format_launch launch = {.time_ns = kernel_time_ns(CLOCK_REALTIME), .pid = pid};
    text_copy(launch.program, sizeof launch.program, text_base_name(path));
    lock_acquire();
    struct format_launch *record = spare;
    if (record) {
        *record = launch;
        spare = NULL;
    } else {
        format_id id = records_append(&launches, FORMAT_LAUNCH, &launch, sizeof launch);
        record = id ? store_record(id) : NULL;
    }
    lock_release();
    return record;
}

static void cancel_launch(struct format_launch *launch) {
    if (!launch) return;
    launch->pid = 0;
    PUBLISH(spare, launch);
}

static struct format_launch *begin_exec(const char *path) {
    if (!process_is_recording()) return NULL;
    bool is_retry = LOAD(spare);
    struct format_launch *launch = begin_launch(path, KERNEL(getpid));
    if (!is_retry) process_finish(false);
    return launch;
}

// An exec that returns has failed.
#define EXEC(name, path, ...)                                                                      \
    ({                                                                                             \
        struct format_launch *launch = begin_exec(path);                                           \
        int result = NEXT(name)(__VA_ARGS__);                                                      \
        cancel_launch(launch);                                                                     \
        result;                                                                                    \
    })

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

EXPORTED int execve(const char *path, char *const arguments[], char *const environment[]) {
    return EXEC(execve, path, path, arguments, environment);
}

EXPORTED int execv(const char *path, char *const arguments[]) {
    return EXEC(execv, path, path, arguments);
}

EXPORTED int execvp(const char *name, char *const arguments[]) {
    return EXEC(execvp, name, name, arguments);
}

EXPORTED int execvpe(const char *name, char *const arguments[], char *const environment[]) {
    return EXEC(execvpe, name, name, arguments, environment);
}

EXPORTED int fexecve(int file, char *const arguments[], char *const environment[]) {
    return EXEC(fexecve, arguments[0], file, arguments, environment);
}

enum listed_exec { BY_PATH, BY_NAME, WITH_ENVIRONMENT };

static int exec_listed(enum listed_exec kind, const char *path, const char *first, va_list list) {
    size_t count = 1;
    va_list counting;
    va_copy(counting, list);
    for (const char *word = first; word; count++) word = va_arg(counting, const char *);
    va_end(counting);
    char *arguments[count];
    arguments[0] = (char *)first;
    for (size_t i = 1; i < count; i++) arguments[i] = va_arg(list, char *);
    if (kind == BY_PATH) return EXEC(execv, path, path, arguments);
    if (kind == BY_NAME) return EXEC(execvp, path, path, arguments);
    return EXEC(execve, path, path, arguments, va_arg(list, char **));
}

#define DEFINE_LISTED_EXEC(name, kind)                                                             \
    EXPORTED int name(const char *path, const char *first, ...) {                                  \
        va_list list;                                                                              \
        va_start(list, first);                                                                     \
        int result = exec_listed(kind, path, first, list);                                         \
        va_end(list);                                                                              \
        return result;                                                                             \
    }
DEFINE_LISTED_EXEC(execl, BY_PATH)
DEFINE_LISTED_EXEC(execlp, BY_NAME)
DEFINE_LISTED_EXEC(execle, WITH_ENVIRONMENT)

#define DEFINE_SPAWN(name)                                                                         \
    EXPORTED int name(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,     \
                      const posix_spawnattr_t *attributes, char *const arguments[],                \
                      char *const environment[]) {                                                 \
        pid_t unasked;                                                                             \
        pid_t *child = pid ? pid : &unasked;                                                       \
        struct format_launch *launch = begin_launch(path, 0);                                      \
        int error = NEXT(name)(child, path, actions, attributes, arguments, environment);          \
        if (error) cancel_launch(launch);                                                          \
        if (!error && launch) launch->pid = *child;                                                \
        return error;                                                                              \
    }
DEFINE_SPAWN(posix_spawn)
DEFINE_SPAWN(posix_spawnp)

// Shells and forked workers end this way, and no destructor runs.
#define DEFINE_EXIT(name)                                                                          \
    EXPORTED void name(int status) {                                                               \
        process_finish(true);                                                                      \
        NEXT(name)(status);                                                                        \
        __builtin_unreachable();                                                                   \
    }
DEFINE_EXIT(_exit)
DEFINE_EXIT(_Exit)

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
