#include "preload/entry/spawn.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "preload/allocators/redirect.h"
#include "preload/entry/child_environment.h"
#include "preload/entry/launch.h"
#include "preload/system/image.h"

// `child` receives a pid or a descriptor.
#define SPAWN_PARAMETERS                                                                           \
    int *child, const char *path, const posix_spawn_file_actions_t *actions,                       \
        const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]
#define SPAWN_ARGUMENTS child, path, actions, attributes, arguments, environment

static INHERITED void *next_by_path, *next_by_name;

static int spawn(int (*next)(SPAWN_PARAMETERS), bool gives_pid, SPAWN_PARAMETERS) {
    int unasked;
    if (!child && gives_pid) child = &unasked;
    struct format_launch *launch = launch_begin(path, 0);
    environment = CHILD_ENVIRONMENT(environment);
    int error = next(SPAWN_ARGUMENTS);
    launch_end(launch, error ? 0 : gives_pid ? (uint32_t)*child : FORMAT_ANY_PID);
    return error;
}

static int spawn_by_path(SPAWN_PARAMETERS) { return spawn(next_by_path, false, SPAWN_ARGUMENTS); }
static int spawn_by_name(SPAWN_PARAMETERS) { return spawn(next_by_name, false, SPAWN_ARGUMENTS); }

void spawn_hook_by_descriptor(void) {
    const struct redirect redirects[] = {{"pidfd_spawn", spawn_by_path, &next_by_path},
                                         {"pidfd_spawnp", spawn_by_name, &next_by_name}};
    const struct link_map *library = image_that_defines(image_own(), "pidfd_spawn");
    if (!library) library = image_that_defines(image_own(), "pidfd_spawnp");
    if (library) redirect_functions(library, redirects, LENGTH(redirects));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

EXPORTED int posix_spawn(SPAWN_PARAMETERS) {
    return spawn(IMAGE_NEXT(posix_spawn), true, SPAWN_ARGUMENTS);
}

EXPORTED int posix_spawnp(SPAWN_PARAMETERS) {
    return spawn(IMAGE_NEXT(posix_spawnp), true, SPAWN_ARGUMENTS);
}

// These two start their shell past our hooks, with the program's own environment.
EXPORTED int system(const char *command) {
    launch_begin("sh", FORMAT_ANY_PID);
    return IMAGE_NEXT(system)(command);
}

EXPORTED FILE *popen(const char *command, const char *mode) {
    struct format_launch *launch = launch_begin("sh", 0);
    FILE *pipe = IMAGE_NEXT(popen)(command, mode);
    launch_end(launch, pipe ? FORMAT_ANY_PID : 0);
    return pipe;
}

EXPORTED int kill(pid_t pid, int signal) {
    launch_note_signal(pid, signal);
    return IMAGE_NEXT(kill)(pid, signal);
}

EXPORTED int killpg(pid_t group, int signal) {
    if (group > 0) launch_note_signal(group, signal);
    return IMAGE_NEXT(killpg)(group, signal);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
