// Shell scripts, socket activation and descriptor-leak checks count on open() giving the lowest
// free number.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../program.h"

int main(int argc, char **argv) {
    if (argc == 1) { // start again with exactly 0, 1 and 2 open, whatever the caller left behind
        closefrom(3);
        execl("/proc/self/exe", argv[0], "again", (char *)NULL);
        return 1;
    }
    for (int round = 0; round < 3; round++) {
        printf("open: %d\n", open(".", O_RDONLY));
        for (unsigned i = 0; i < 1024; i++) walk(i, 10 + round);
    }
    return 0;
}
