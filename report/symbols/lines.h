// Functions, files and lines from DWARF, inlined ones included.
#ifndef HEAPSHAPE_SYMBOLS_LINES_H
#define HEAPSHAPE_SYMBOLS_LINES_H

#include "report/symbols/binary.h"

// Replaces the locations of those frames that the debug information covers, and marks them named.
// `frames` is in order of address. Returns false if some lie in a split unit that was not found.
bool lines_resolve(struct profile *profile, const struct binary *binary, struct frame **frames,
                   size_t count);

#endif
