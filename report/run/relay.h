// Makes the tool and the program one job. A signal sent to the tool alone is passed on, and the
// tool stops and continues with the program.
#ifndef HEAPSHAPE_RUN_RELAY_H
#define HEAPSHAPE_RUN_RELAY_H

#include <sys/types.h>

// Returns the child's wait status. All signals must be blocked, and none is left pending.
int relay_until_end(pid_t child);

#endif
