// Shells and build tools start commands with vfork, posix_spawn, system and popen; some of the
// execs fail.
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../program.h"

static int finish(pid_t pid) {
    int status;
    churn(500);
    if (waitpid(pid, &status, 0) != pid) return -999;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static int by_vfork(const char *path) {
    pid_t pid = vfork();
    if (pid == 0) {
        execl(path, "sh", "-c", "exit 3", (char *)NULL);
        _exit(127);
    }
    return finish(pid);
}

int main(void) {
    char *args[] = {"sh", "-c", "exit 4", NULL}, line[64] = "";
    pid_t pid;
    for (int i = 0; i < 3; i++) {
        printf("vfork: %d\n", by_vfork("/bin/sh"));
        printf("vfork, exec fails: %d\n", by_vfork("./missing"));
        printf("spawn: %d\n",
               posix_spawn(&pid, "/bin/sh", NULL, NULL, args, environ) ? -1 : finish(pid));
        printf("spawn, exec fails: %d\n",
               posix_spawn(&pid, "./missing", NULL, NULL, args, environ) == ENOENT);
        printf("system: %d\n", system("exit 5") >> 8);
        FILE *f = popen("echo piped", "r");
        if (fgets(line, sizeof line, f)) printf("popen: %s", line);
        printf("pclose: %d\n", pclose(f));
    }
    return 0;
}
