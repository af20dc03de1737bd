// Notes each program that this one starts, so that the report can name those that left no file:
// static or setuid ones, and those whose environment lost LD_PRELOAD. Also sees _exit.
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "preload/hooks/sandbox.h"
#include "preload/process.h"
#include "preload/profile/destination.h"
#include "preload/profile/records.h"
#include "preload/system/environment.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"
#include "preload/system/text.h"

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

enum { MOST_ADDED = 3, UNKNOWN_PID = INT32_MAX };

static bool preloads_us(char *const environment[]) {
    const char *entry = environment ? *environment_find(environment, "LD_PRELOAD") : NULL;
    return entry && text_contains(entry, text_base_name(image_own()->l_name));
}

// An environment that keeps LD_PRELOAD must keep our variables too, or the program would record
// into its working directory, or be killed by the sandbox that it inherits.
static size_t find_missing(char *const environment[], char *missing[MOST_ADDED]) {
    if (!preloads_us(environment)) return 0;
    size_t count = 0;
    if (kernel_is_closed() && !*environment_find(environment, SANDBOX_VARIABLE))
        missing[count++] = SANDBOX_VARIABLE "=1";
    if (!destination.out_entry || *environment_find(environment, FORMAT_OUT_VARIABLE)) return count;
    missing[count++] = destination.out_entry;
    if (destination.run_entry && !*environment_find(environment, FORMAT_RUN_VARIABLE))
        missing[count++] = destination.run_entry;
    return count;
}

static bool is_whole(char *const environment[]) {
    char *missing[MOST_ADDED];
    return find_missing(environment, missing) == 0;
}

static size_t room_to_complete(char *const environment[]) {
    size_t count = 0;
    while (environment[count]) count++;
    return (MOST_ADDED + count + 1) * sizeof *environment;
}

static char *const *complete(char *const environment[], char **room) {
    char **entry = room + find_missing(environment, room);
    while (*environment) *entry++ = *environment++;
    *entry = NULL;
    return room;
}

// On the caller's stack: a vfork child can allocate nowhere else.
#define WHOLE(environment)                                                                         \
    (is_whole(environment) ? (environment)                                                         \
                           : complete(environment, alloca(room_to_complete(environment))))

// An exec that returns has failed.
#define EXEC(name, path, ...)                                                                      \
    ({                                                                                             \
        struct format_launch *launch = begin_exec(path);                                           \
        int result = IMAGE_NEXT(name)(__VA_ARGS__);                                                \
        cancel_launch(launch);                                                                     \
        result;                                                                                    \
    })

static int exec_path(const char *path, char *const arguments[]) {
    if (is_whole(environ)) return EXEC(execv, path, path, arguments);
    return EXEC(execve, path, path, arguments, WHOLE(environ));
}

static int exec_name(const char *name, char *const arguments[]) {
    if (is_whole(environ)) return EXEC(execvp, name, name, arguments);
    return EXEC(execvpe, name, name, arguments, WHOLE(environ));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

EXPORTED int execve(const char *path, char *const arguments[], char *const environment[]) {
    return EXEC(execve, path, path, arguments, WHOLE(environment));
}

EXPORTED int execv(const char *path, char *const arguments[]) { return exec_path(path, arguments); }

EXPORTED int execvp(const char *name, char *const arguments[]) {
    return exec_name(name, arguments);
}

EXPORTED int execvpe(const char *name, char *const arguments[], char *const environment[]) {
    return EXEC(execvpe, name, name, arguments, WHOLE(environment));
}

EXPORTED int fexecve(int file, char *const arguments[], char *const environment[]) {
    return EXEC(fexecve, arguments[0], file, arguments, WHOLE(environment));
}

EXPORTED int execveat(int directory, const char *path, char *const arguments[],
                      char *const environment[], int flags) {
    return EXEC(execveat, arguments[0], directory, path, arguments, WHOLE(environment), flags);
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
    if (kind == BY_PATH) return exec_path(path, arguments);
    if (kind == BY_NAME) return exec_name(path, arguments);
    char **environment = va_arg(list, char **);
    return EXEC(execve, path, path, arguments, WHOLE(environment));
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
        int error =                                                                                \
            IMAGE_NEXT(name)(child, path, actions, attributes, arguments, WHOLE(environment));     \
        if (error) cancel_launch(launch);                                                          \
        if (!error && launch) launch->pid = *child;                                                \
        return error;                                                                              \
    }
DEFINE_SPAWN(posix_spawn)
DEFINE_SPAWN(posix_spawnp)

// These start their shell past our hooks, with the program's own environment.
static void note_shell_if_unrecorded(void) {
    if (!preloads_us(environ) || !is_whole(environ)) begin_launch("sh", UNKNOWN_PID);
}

EXPORTED int system(const char *command) {
    note_shell_if_unrecorded();
    return IMAGE_NEXT(system)(command);
}

EXPORTED FILE *popen(const char *command, const char *mode) {
    note_shell_if_unrecorded();
    return IMAGE_NEXT(popen)(command, mode);
}

// The fork for signal handlers, which runs no fork handler.
EXPORTED pid_t _Fork(void) {
    pid_t pid = IMAGE_NEXT(_Fork)();
    if (pid == 0) process_start();
    return pid;
}

// Shells and forked workers end this way, and no destructor runs.
#define DEFINE_EXIT(name)                                                                          \
    EXPORTED void name(int status) {                                                               \
        process_finish(true);                                                                      \
        IMAGE_NEXT(name)(status);                                                                  \
        __builtin_unreachable();                                                                   \
    }
DEFINE_EXIT(_exit)
DEFINE_EXIT(_Exit)

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
