// Opening what the tool reads and writes.
#ifndef HEAPSHAPE_BASE_FILES_H
#define HEAPSHAPE_BASE_FILES_H

#include <stdio.h>
#include <sys/stat.h>

#include "report/base/memory.h"

// The names that a profile stores beside its process files, and that file's first key.
#define FILES_NAMES "heapshape-names.json"
#define FILES_NAMES_KEY "heapshape_names"

// Opens a regular file for reading and never waits, as it would on a pipe. -1 with errno set
// otherwise.
int files_open_regular(const char *path, struct stat *status);

uint64_t files_modified_ns(const struct stat *status);

// NULL or "-" is standard output. Both end the tool on failure, and a profile's file is refused.
FILE *files_begin_output(const char *path);
void files_end_output(FILE *out, const char *path);

#endif
