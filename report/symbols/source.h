// Source files and their lines.
#ifndef HEAPSHAPE_SYMBOLS_SOURCE_H
#define HEAPSHAPE_SYMBOLS_SOURCE_H

#include "report/profile/profile.h"

// The tidied path of a file that a compiler named while in `directory`, which may be NULL.
const char *source_path(const char *directory, const char *file);

// Gives the place's named frames their source lines. A file modified after `built_ns` may no longer
// say what was run, and is not quoted.
void source_quote(struct profile *profile, struct place *place, uint64_t built_ns);

#endif
