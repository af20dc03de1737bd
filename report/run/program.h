// What can be told about a program before it runs.
#ifndef HEAPSHAPE_RUN_PROGRAM_H
#define HEAPSHAPE_RUN_PROGRAM_H

#include <stdbool.h>

// Whether there is a file of that name that may be executed.
bool program_exists(const char *name);

// Why a preloaded library cannot see into the program of that name, and what to do; or NULL.
const char *program_obstacle(const char *name);

#endif
