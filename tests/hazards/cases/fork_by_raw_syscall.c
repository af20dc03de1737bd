// Container runtimes and service managers fork by system call, so no atfork handler runs;
// parent and child then allocate side by side and share every MAP_SHARED mapping.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../program.h"

int main(void) {
    pid_t pids[3];
    walk(0, 4);
    for (int c = 0; c < 3; c++)
        if ((pids[c] = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)) == 0) {
            for (unsigned i = 0; i < 3000; i++) walk(i * 4 + c, 14);
            exit(20 + c);
        }
    for (unsigned i = 0; i < 3000; i++) walk(i * 4 + 3, 14);
    for (int c = 0; c < 3; c++) {
        int status;
        waitpid(pids[c], &status, 0);
        printf("child %d: %d\n", c, WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    }
    for (unsigned i = 0; i < 3000; i++) walk(i, 15);
    puts("parent done");
    return 0;
}
