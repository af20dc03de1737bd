// Shells and supervisors wait for any child until ECHILD, and count SIGCHLD.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../program.h"

static volatile sig_atomic_t signals;
static void on_child(int signal_number) { signals += signal_number == SIGCHLD; }

int main(void) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child, .sa_flags = SA_RESTART}, NULL);
    for (unsigned i = 0; i < 4096; i++) walk(i, 12);
    printf("no children yet: %d\n", waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD);
    fflush(stdout);
    if (fork() == 0) {
        walk(0, 13);
        exit(0);
    }
    int reaped = 0;
    while (waitpid(-1, NULL, __WALL) > 0) reaped++;
    printf("reaped %d, SIGCHLD %d\n", reaped, signals);
    return 0;
}
