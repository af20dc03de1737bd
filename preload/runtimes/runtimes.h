// The list of runtimes.
#ifndef HEAPSHAPE_RUNTIMES_RUNTIMES_H
#define HEAPSHAPE_RUNTIMES_RUNTIMES_H

// Follows those that are in this process. Once, before main.
void runtimes_start(void);

#endif
