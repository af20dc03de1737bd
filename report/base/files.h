// Opening what the tool reads and writes.
#ifndef HEAPSHAPE_BASE_FILES_H
#define HEAPSHAPE_BASE_FILES_H

#include <stdio.h>
#include <sys/stat.h>

#include "report/base/memory.h"

// Opens a regular file for reading and never waits, as it would on a pipe. -1 with errno set
// otherwise.
int files_open_regular(const char *path, struct stat *status);

uint64_t files_modified_ns(const struct stat *status);

// NULL or "-" is standard output. Both end the tool on failure.
FILE *files_begin_output(const char *path);
void files_end_output(FILE *out, const char *path);

#endif
