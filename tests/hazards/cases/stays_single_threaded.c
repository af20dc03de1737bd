// Sandboxes check that they have one thread, since unshare and setns refuse threaded callers.
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static int count_threads(void) {
    int n = 0;
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) exit(1);
    for (struct dirent *entry; (entry = readdir(tasks));) n += entry->d_name[0] != '.';
    closedir(tasks);
    return n;
}

int main(void) {
    printf("threads at start: %d\n", count_threads());
    for (unsigned i = 0; i < 8192; i++) walk(i, 13);
    printf("threads after allocating: %d\n", count_threads());
    return 0;
}
