// Which directory and which run this process belongs to, and how its descendants learn that.
#ifndef HEAPSHAPE_STORE_DESTINATION_H
#define HEAPSHAPE_STORE_DESTINATION_H

#include "preload/system/text.h"

struct destination {
    uint64_t run;
    uint32_t first_pid; // no process's under `heapshape run`, which prints the summary
    bool is_descendant; // an earlier program of this run has loaded the library
    bool is_follower;   // see FORMAT_FOLLOWER
    uint64_t home;
    struct text directory;
    char *out_entry, *run_entry; // as they were put into the environment, or NULL
};

extern INTERNAL struct destination destination;

// Stands beside the errno values.
enum { DESTINATION_PLANTED_LINK = 4096 };

// Fills in `destination` and creates the directory. Returns 0 or a negative errno.
long destination_choose(const char *program, const char *host, uint32_t pid);

// Puts both into the environment. Must wait for libc's constructor, which sets `environ`.
void destination_pass_on(void);

#endif
