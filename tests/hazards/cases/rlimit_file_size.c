// Sandboxes and judges set ulimit -f; growing any file past it raises SIGXFSZ, which kills the
// process.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../../program.h"

int main(int argc, char **argv) {
    if (argc == 1 && setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096})) return 1;
    for (unsigned i = 0; i < 8192; i++) walk(i, 13);
    puts(argc == 1 ? "limit lowered while running" : "limit present from the start");
    fflush(stdout);
    if (argc > 1) return 0;
    execl("/proc/self/exe", argv[0], "again", (char *)NULL);
    return 1;
}
