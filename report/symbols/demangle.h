// Function names as their authors wrote them.
#ifndef HEAPSHAPE_SYMBOLS_DEMANGLE_H
#define HEAPSHAPE_SYMBOLS_DEMANGLE_H

#include "report/profile/profile.h"

bool demangle_applies(const char *symbol);

// Sets the location's function, without parameters or the compiler's suffixes, and what else the
// symbol tells.
void demangle_into(struct profile *profile, const char *symbol, struct location *location);

// Replaces long template arguments with "...".
const char *demangle_shorten(const char *function);

#endif
