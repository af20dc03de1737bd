// A pool that shuts down, or a cancelled watchdog: the child may die at any step of its start.
#include <signal.h>
#include <spawn.h>

#include "../../program.h"

static pid_t start(int way) {
    char *arguments[] = {"sleep", "60", NULL};
    pid_t child = way == 0 ? 0 : fork();
    if (way == 0) REQUIRE(posix_spawnp(&child, "sleep", NULL, NULL, arguments, environ) == 0);
    if (!child && way == 1) execvp("sleep", arguments);
    while (!child) pause();
    return child;
}

int main(void) {
    for (int i = 0; i < 240; i++) {
        pid_t child = start(i % 3);
        usleep(i * 3);
        REQUIRE(kill(child, SIGKILL) == 0 && wait_for(child) == -SIGKILL);
    }
    churn(10);
    declare("churn", 10);
    puts("done");
    return 0;
}
