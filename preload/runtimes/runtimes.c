#include "preload/runtimes/runtimes.h"

#include "preload/allocators/allocator.h"
#include "preload/runtimes/python/python.h"

static const struct runtime *const runtimes[] = {&python_runtime};

static_assert(LENGTH(runtimes) <= MOST_RUNTIMES, "each needs a heap and a refiner");

void runtimes_start(void) {
    for (size_t i = 0; process.is_recording && i < LENGTH(runtimes); i++)
        if (runtimes[i]->start() && runtimes[i]->refine_site)
            allocator_add_refiner(runtimes[i]->refine_site);
}
