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

// Its figures are estimates, in blocks.
struct census {
    uint32_t number; // from 1
    uint64_t live, most_live;
    uint64_t events; // births and deaths since the census before
};

// Whether many of the site's blocks stay live.
bool population_site_retains(const struct format_site *site);

// For sampled blocks, each standing for `weight`. `site` is NULL if it is another thread's. All
// three return whether a census is due.
bool population_note_birth(const struct heap *heap, struct site_ref at, uintptr_t address,
                           size_t size, unsigned weight);
bool population_note_death(struct format_site *site, unsigned weight);
bool population_note_exit(void);

bool population_has_had_census(void);

// Needs the lock.
struct census population_begin_census(void);

// A small block that is live now. `index` is below POPULATION_EXAMPLES.
struct example population_example(size_t index);

#endif
