// The exec family.
#include <stdarg.h>
#include <unistd.h>

#include "preload/entry/child_environment.h"
#include "preload/entry/launch.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"

// An exec that returns has failed.
#define EXEC(name, path, ...)                                                                      \
    ({                                                                                             \
        struct format_launch *launch = launch_begin_exec(path);                                    \
        int result = IMAGE_NEXT(name)(__VA_ARGS__);                                                \
        launch_end(launch, 0);                                                                     \
        result;                                                                                    \
    })

static int exec_path(const char *path, char *const arguments[]) {
    if (child_environment_is_whole(environ)) return EXEC(execv, path, path, arguments);
    return EXEC(execve, path, path, arguments, CHILD_ENVIRONMENT(environ));
}

static int exec_name(const char *name, char *const arguments[]) {
    if (child_environment_is_whole(environ)) return EXEC(execvp, name, name, arguments);
    return EXEC(execvpe, name, name, arguments, CHILD_ENVIRONMENT(environ));
}

// Names a program that is given by a descriptor. A bad list is left for the kernel to refuse.
static const char *first_of(char *const arguments[]) {
    return kernel_can_read((uintptr_t)arguments) ? arguments[0] : NULL;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

EXPORTED int execve(const char *path, char *const arguments[], char *const environment[]) {
    return EXEC(execve, path, path, arguments, CHILD_ENVIRONMENT(environment));
}

EXPORTED int execv(const char *path, char *const arguments[]) { return exec_path(path, arguments); }

EXPORTED int execvp(const char *name, char *const arguments[]) {
    return exec_name(name, arguments);
}

EXPORTED int execvpe(const char *name, char *const arguments[], char *const environment[]) {
    return EXEC(execvpe, name, name, arguments, CHILD_ENVIRONMENT(environment));
}

EXPORTED int fexecve(int file, char *const arguments[], char *const environment[]) {
    return EXEC(fexecve, first_of(arguments), file, arguments, CHILD_ENVIRONMENT(environment));
}

EXPORTED int execveat(int directory, const char *path, char *const arguments[],
                      char *const environment[], int flags) {
    return EXEC(execveat, first_of(arguments), directory, path, arguments,
                CHILD_ENVIRONMENT(environment), flags);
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
    return EXEC(execve, path, path, arguments, CHILD_ENVIRONMENT(environment));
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

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
