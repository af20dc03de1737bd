// The type that a line of C or C++ allocates, from its `new`, its `sizeof` or what it assigns to.
#ifndef HEAPSHAPE_SYMBOLS_TYPES_H
#define HEAPSHAPE_SYMBOLS_TYPES_H

#include "report/symbols/binary.h"

// Sets `type` in those of the frames' locations whose source names just one. An array's ends in
// "[]".
void types_find(struct profile *profile, const struct binary *binary, struct frame **frames,
                size_t count);

#endif
