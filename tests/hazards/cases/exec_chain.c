// Wrappers such as env, nice and launchers exec one another under one pid, without running exit
// handlers.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../program.h"

int main(int argc, char **argv) {
    int step = argc > 1 ? atoi(argv[1]) : 0;
    char next[16];
    churn(1000);
    execl("./missing", "missing", (char *)NULL);
    printf("step %d, failed exec gives ENOENT: %d\n", step, errno == ENOENT);
    churn(1000);
    if (step == 8) return 42;
    fflush(stdout);
    snprintf(next, sizeof next, "%d", step + 1);
    execl("/proc/self/exe", argv[0], next, (char *)NULL);
    return 1;
}
