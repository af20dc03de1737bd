#include "report/run/stragglers.h"

#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "preload/format.h"
#include "report/base/text.h"
#include "report/run/state.h"

enum { LONGEST_WAIT_MS = 200 };

static bool is_busy(pid_t pid) {
    char state = state_of_process(pid);
    return state == 'R' || state == 'D';
}

// For a moment during exec, a process has no environment.
static bool may_have_entry(const char *directory, const char *prefix) {
    FILE *file = fopen(text_format("%s/environ", directory), "re");
    if (!file) return false;
    char *entry = NULL;
    size_t capacity = 0, count = 0;
    bool has_it = false;
    for (; !has_it && getdelim(&entry, &capacity, '\0', file) > 0; count++)
        has_it = text_has_prefix(entry, prefix);
    free(entry);
    fclose(file);
    return has_it || !count;
}

static bool has_busy_straggler(const char *prefix, pid_t first_pid) {
    glob_t found;
    glob("/proc/[1-9]*", GLOB_NOSORT, NULL, &found);
    bool has_one = false;
    for (size_t i = 0; !has_one && i < found.gl_pathc; i++) {
        const char *directory = found.gl_pathv[i];
        pid_t pid = (pid_t)strtol(text_base_name(directory), NULL, 10);
        has_one = pid > first_pid && is_busy(pid) && may_have_entry(directory, prefix);
    }
    globfree(&found);
    return has_one;
}

// A straggler may start another and end while the list is being read, hence the second look.
void stragglers_wait(uint64_t run, pid_t first_pid) {
    const char *prefix = text_format(FORMAT_RUN_VARIABLE "=%" PRIx64 ":", run);
    for (unsigned waited = 0; waited < LONGEST_WAIT_MS; waited++) {
        unsigned quiet_looks = 0;
        while (quiet_looks < 2 && !has_busy_straggler(prefix, first_pid)) quiet_looks++;
        if (quiet_looks == 2) return;
        usleep(1000);
    }
}
