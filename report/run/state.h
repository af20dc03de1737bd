// What the kernel says that a process is doing.
#ifndef HEAPSHAPE_RUN_STATE_H
#define HEAPSHAPE_RUN_STATE_H

#include <sys/types.h>

// Its letter in /proc/PID/stat, such as 'R' or 'T'; '?' if that has none, and 0 if it cannot be
// opened.
char state_of_process(pid_t pid);

#endif
