// Decides when to look at the live heap: as blocks multiply, as they begin to die, and at exit.
// A census records each site's live blocks and searches for pointers to them.
#ifndef HEAPSHAPE_EVIDENCE_CENSUS_H
#define HEAPSHAPE_EVIDENCE_CENSUS_H

#include "preload/thread.h"

// For sampled blocks, each standing for `weight`. `site` is NULL if it is another thread's.
void census_note_birth(const struct heap *heap, struct site_ref at, uintptr_t address, size_t size,
                       unsigned weight);
void census_note_death(struct format_site *site, unsigned weight);

// Needs the lock's private stack.
void census_take_last(void);

#endif
