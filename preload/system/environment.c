#include "preload/system/environment.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#include "preload/system/memory.h"

// Points at the argument count, which the arguments and the environment follow.
extern long *initial_stack __asm__("__libc_stack_end");

uintptr_t environment_stack_top(void) { return (uintptr_t)initial_stack; }

char **environment_arguments(void) { return (char **)(initial_stack + 1); }

static char **initial_variables(void) { return environment_arguments() + *initial_stack + 1; }

static char **variables(void) { return environ ? environ : initial_variables(); }

char **environment_find(char *const list[], const char *name) {
    size_t length = strlen(name);
    char **entry = (char **)list;
    while (*entry && !(strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')) entry++;
    return entry;
}

const char *environment_get(const char *name) {
    const char *entry = *environment_find(variables(), name);
    return entry ? entry + strlen(name) + 1 : NULL;
}

// unsetenv leaves further null entries before it.
static const Elf64_auxv_t *auxiliary_vector(size_t *size) {
    char **entry = initial_variables();
    while (*entry) entry++;
    while (!*entry) entry++;
    const Elf64_auxv_t *vector = (const Elf64_auxv_t *)entry, *last = vector;
    while (last->a_type != AT_NULL) last++;
    *size = (last + 1 - vector) * sizeof *vector;
    return vector;
}

static uint64_t auxiliary_value(uint64_t type) {
    size_t size;
    const Elf64_auxv_t *item = auxiliary_vector(&size);
    while (item->a_type != AT_NULL && item->a_type != type) item++;
    return item->a_un.a_val;
}

bool environment_is_privileged(void) { return auxiliary_value(AT_SECURE) != 0; }

const char *environment_launched_path(void) {
    const char *path = (const char *)auxiliary_value(AT_EXECFN);
    return path ? path : "";
}

// Runtimes look for the auxiliary vector just past the environment.
static char **add_entry(size_t count) {
    size_t vector_size;
    const Elf64_auxv_t *vector = auxiliary_vector(&vector_size);
    char **longer = memory_allocate((count + 2) * sizeof *longer + vector_size);
    if (!longer) return NULL;
    memcpy(longer + count + 2, vector, vector_size);
    environ = memcpy(longer, variables(), count * sizeof *longer);
    return longer + count;
}

char *environment_set(const char *name, const char *value) {
    size_t name_length = strlen(name), value_size = strlen(value) + 1;
    char *assignment = memory_allocate(name_length + 1 + value_size);
    if (!assignment) return NULL;
    memcpy(assignment, name, name_length + 1);
    assignment[name_length] = '=';
    memcpy(assignment + name_length + 1, value, value_size);
    char **entry = environment_find(variables(), name);
    if (!*entry) entry = add_entry(entry - variables());
    if (entry && (!*entry || strcmp(*entry, assignment) != 0)) *entry = assignment;
    return assignment;
}
