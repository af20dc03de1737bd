// make, tar and git change directory, start children there, and expect to find only their own
// files.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../program.h"

int main(int argc, char **argv) {
    if (argc > 1) {
        walk(0, 4);
        return 0;
    }
    if (mkdir("scratch", 0700) || chdir("scratch")) return 1;
    for (unsigned i = 0; i < 4096; i++) walk(i, 12);
    for (int with_exec = 0; with_exec < 2; with_exec++) {
        pid_t pid = fork();
        if (pid == 0) {
            walk(1, 4);
            if (with_exec) execl("/proc/self/exe", argv[0], "child", (char *)NULL);
            exit(with_exec);
        }
        int status;
        if (waitpid(pid, &status, 0) != pid || status) return 2;
    }
    printf("directory still empty: %d\n", rmdir("../scratch") == 0);
    for (unsigned i = 0; i < 4096; i++) walk(i, 13); // and the working directory is now gone
    puts("done");
    return 0;
}
