// Arguments and environment, even before libc has started. getenv and setenv are not used: setenv
// allocates, and bash replaces both.
#ifndef HEAPSHAPE_SYSTEM_ENVIRONMENT_H
#define HEAPSHAPE_SYSTEM_ENVIRONMENT_H

#include "preload/system/compiler.h"

// Where the main thread's stack begins.
uintptr_t environment_stack_top(void);

char **environment_arguments(void);
const char *environment_get(const char *name);
void environment_set(const char *name, const char *value);

#endif
