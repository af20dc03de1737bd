// Chooses where a census looks for pointers: a bounded sample of small blocks, wide blocks, static
// data and stacks.
#ifndef HEAPSHAPE_SURVEY_HOLDERS_H
#define HEAPSHAPE_SURVEY_HOLDERS_H

#include <stdint.h>

// Needs the lock's private stack.
void holders_search(uint32_t census);

#endif
