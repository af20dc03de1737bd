#include "preload/entry/child_environment.h"

#include "preload/entry/sandbox.h"
#include "preload/format.h"
#include "preload/store/destination.h"
#include "preload/system/environment.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"

enum { MOST_ADDED = 3 };

static bool preloads_us(char *const environment[]) {
    if (!environment || (!kernel_is_closed() && !kernel_can_read((uintptr_t)environment)))
        return false;
    const char *entry = *environment_find(environment, "LD_PRELOAD");
    return entry && text_contains(entry, text_base_name(image_own()->l_name));
}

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

bool child_environment_is_whole(char *const environment[]) {
    char *missing[MOST_ADDED];
    return find_missing(environment, missing) == 0;
}

size_t child_environment_size(char *const environment[]) {
    size_t count = 0;
    while (environment[count]) count++;
    return (MOST_ADDED + count + 1) * sizeof *environment;
}

char *const *child_environment_complete(char *const environment[], char **room) {
    char **entry = room + find_missing(environment, room);
    while (*environment) *entry++ = *environment++;
    *entry = NULL;
    return room;
}
