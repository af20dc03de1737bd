// Follows the number of live blocks, from the samples, to decide when a census is due: as blocks
// multiply, as they begin to die, and at exit. Also keeps some small blocks for it to look inside.
#ifndef HEAPSHAPE_COUNT_POPULATION_H
#define HEAPSHAPE_COUNT_POPULATION_H

#include "preload/count/block_map.h"

enum { POPULATION_EXAMPLES = 768 };

struct example {
    const struct heap *heap; // NULL if there is none
    uintptr_t address;
    struct block block;
};

// For sampled blocks, each standing for `weight`. `site` is NULL if it is another thread's. All
// three return whether a census is due.
bool population_note_birth(const struct heap *heap, struct site_ref at, uintptr_t address,
                           size_t size, unsigned weight);
bool population_note_death(struct format_site *site, unsigned weight);
bool population_note_exit(void);

// Returns the number of the census that is beginning, from 1. Needs the lock.
uint32_t population_begin_census(void);

uint64_t population_most_live(void);

// A small block that is live now. `index` is below POPULATION_EXAMPLES.
struct example population_example(size_t index);

#endif
