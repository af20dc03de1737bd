// How a process ended.
#ifndef HEAPSHAPE_PROFILE_ENDING_H
#define HEAPSHAPE_PROFILE_ENDING_H

#include <stdbool.h>

enum ending_kind {
    ENDING_NORMAL, // by exit or exec, with a status that nobody saw
    ENDING_EXIT,
    ENDING_SIGNAL,
    ENDING_VANISHED,     // it is gone, and never reached its exit
    ENDING_OUT_OF_SIGHT, // the same, unless it still runs where the tool cannot look
    ENDING_IN_DOUBT,     // out of sight, and its file would look no different if it still ran
    ENDING_RUNNING,
};

struct ending {
    enum ending_kind kind;
    int code; // the exit status, or the signal
};

struct ending ending_of_status(int wait_status);

// Whether the process may either have been killed or still run.
bool ending_is_unsure(struct ending ending);

// Whether the process did not, or may not, get to do all of its work.
bool ending_is_abrupt(struct ending ending);

// "exit 0", "killed by SIGSEGV", "still running"; NULL for ENDING_NORMAL.
const char *ending_text(struct ending ending);

#endif
