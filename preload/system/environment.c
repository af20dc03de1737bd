#include "preload/system/environment.h"

#include <string.h>
#include <unistd.h>

#include "preload/system/memory.h"

// Points at the argument count, which the arguments and the environment follow.
extern long *initial_stack __asm__("__libc_stack_end");

uintptr_t environment_stack_top(void) { return (uintptr_t)initial_stack; }

char **environment_arguments(void) { return (char **)(initial_stack + 1); }

static char **variables(void) {
    return environ ? environ : environment_arguments() + *initial_stack + 1;
}

// Returns the entry for `name`, or the null one at the end.
static char **find_entry(const char *name) {
    size_t length = strlen(name);
    char **entry = variables();
    while (*entry && !(strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')) entry++;
    return entry;
}

const char *environment_get(const char *name) {
    const char *entry = *find_entry(name);
    return entry ? entry + strlen(name) + 1 : NULL;
}

static char **add_entry(size_t count) {
    char **longer = memory_allocate((count + 2) * sizeof *longer);
    if (!longer) return NULL;
    environ = memcpy(longer, variables(), count * sizeof *longer);
    return longer + count;
}

void environment_set(const char *name, const char *value) {
    const char *old = environment_get(name);
    if (old && strcmp(old, value) == 0) return;
    size_t name_length = strlen(name), value_size = strlen(value) + 1;
    char *assignment = memory_allocate(name_length + 1 + value_size);
    if (!assignment) return;
    memcpy(assignment, name, name_length + 1);
    assignment[name_length] = '=';
    memcpy(assignment + name_length + 1, value, value_size);
    char **entry = find_entry(name);
    if (!*entry) entry = add_entry(entry - variables());
    if (entry) *entry = assignment;
}
