// A program may end just after it has started another. That one needs a moment to create its file,
// and a report that came sooner would miss it, or take it for one that cannot be recorded.
#ifndef HEAPSHAPE_RUN_STRAGGLERS_H
#define HEAPSHAPE_RUN_STRAGGLERS_H

#include <stdint.h>
#include <sys/types.h>

// Waits briefly, until no later process of the run is busy. One that is starting never sleeps.
void stragglers_wait(uint64_t run, pid_t first_pid);

#endif
