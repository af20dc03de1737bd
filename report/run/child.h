// Runs the program as if nothing stood between it and the shell.
#ifndef HEAPSHAPE_RUN_CHILD_H
#define HEAPSHAPE_RUN_CHILD_H

#include <sys/types.h>

#include "report/base/text.h"

struct child {
    pid_t pid;
    int wait_status;
    int start_error; // an errno value if the program could not be started
};

// `settings` are NAME=VALUE, for the program alone. Signals sent to the tool are passed on. The
// tool closes what it inherited, except standard error and the file at `kept`, which may be NULL.
struct child child_run(char **command, text_list settings, uint64_t run, const char *kept);

// Exits with the child's status, or dies of its signal.
_Noreturn void child_end_alike(const struct child *child);

#endif
