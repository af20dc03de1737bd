// An environment that keeps LD_PRELOAD must keep our variables too, or the program would record
// into its working directory, or be killed by the sandbox that it inherits.
#ifndef HEAPSHAPE_ENTRY_CHILD_ENVIRONMENT_H
#define HEAPSHAPE_ENTRY_CHILD_ENVIRONMENT_H

#include <alloca.h>

#include "preload/system/compiler.h"

// Whether it lacks none of them. One that cannot be read is left for the kernel to refuse.
bool child_environment_is_whole(char *const environment[]);

// The environment with what it lacks, on the caller's stack: a vfork child can allocate nowhere
// else.
#define CHILD_ENVIRONMENT(environment)                                                             \
    (child_environment_is_whole(environment)                                                       \
         ? (environment)                                                                           \
         : child_environment_complete(environment, alloca(child_environment_size(environment))))

size_t child_environment_size(char *const environment[]);
char *const *child_environment_complete(char *const environment[], char **room);

#endif
