// Chooses where a census looks for pointers: a bounded sample of small blocks, wide blocks, static
// data and stacks.
#ifndef HEAPSHAPE_EVIDENCE_HOLDERS_H
#define HEAPSHAPE_EVIDENCE_HOLDERS_H

#include "preload/thread.h"

// Offers a small block for later censuses to look inside.
void holders_keep_specimen(const struct heap *heap, struct site_ref at, uintptr_t address);

// Needs the lock's private stack.
void holders_search(uint32_t census);

#endif
