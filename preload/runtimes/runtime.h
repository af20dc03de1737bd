// A language runtime that the recorder can follow. Each has a folder here, which fills in this
// struct, and a row in runtimes.c. It counts its own objects through allocators/call.h, with a heap
// from HEAP_OF_RUNTIME, and keeps what it needs for each thread in a `struct thread_part`.
#ifndef HEAPSHAPE_RUNTIMES_RUNTIME_H
#define HEAPSHAPE_RUNTIMES_RUNTIME_H

#include "preload/count/site.h"

struct runtime {
    // Called once, before main, in every program, so it must cost little where the runtime is not
    // there. Says what it found in the header's `conditions`, and returns whether it follows one.
    bool (*start)(void);

    // Puts the runtime's frames above calls of malloc and of pools. May be NULL.
    site_refiner *refine_site;
};

#endif
