// Arguments and environment, even before libc has started. getenv and setenv are not used: setenv
// allocates, and bash replaces both.
#ifndef HEAPSHAPE_SYSTEM_ENVIRONMENT_H
#define HEAPSHAPE_SYSTEM_ENVIRONMENT_H

#include "preload/system/compiler.h"

// Where the main thread's stack begins.
uintptr_t environment_stack_top(void);

// Whether the program was started with privileges that its caller lacks.
bool environment_is_privileged(void);

// The path that exec was given.
const char *environment_launched_path(void);

char **environment_arguments(void);

// The entry of `list` for `name`, or the null one at its end.
char **environment_find(char *const list[], const char *name);

const char *environment_get(const char *name);

// Returns a lasting "NAME=value", or NULL if memory is short.
char *environment_set(const char *name, const char *value);

#endif
