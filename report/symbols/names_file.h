// The names and source lines stored beside a profile's process files. docs/format.md describes it.
#ifndef HEAPSHAPE_SYMBOLS_NAMES_FILE_H
#define HEAPSHAPE_SYMBOLS_NAMES_FILE_H

#include <jansson.h>

#include "report/profile/profile.h"

struct names_file {
    const char *path;
    json_t *root;
    bool is_changed;
    bool is_foreign; // damaged or newer, and so never overwritten
};

// A file that is missing or unusable reads as empty; the latter adds a remark to the profile.
void names_file_open(struct names_file *file, struct profile *profile, const char *directory);

// Names the place's frames from the file. Returns whether it had all that this directory uses.
bool names_file_apply(const struct names_file *file, struct profile *profile, struct place *place);

void names_file_store(struct names_file *file, const struct place *place);

// Replaces the file in one step if it has changed. A read-only profile stays as it is.
void names_file_close(struct names_file *file);

#endif
