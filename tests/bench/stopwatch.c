/* stopwatch RESULT [NAME=VALUE]... COMMAND...
 *
 * Writes the command's seconds and peak resident bytes to RESULT. A child's peak starts at its
 * parent's, so the parent has to be far smaller than Python. The variables reach the command only,
 * which keeps a preloaded profiler out of this process. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static _Noreturn void fail(const char *what) {
    perror(what);
    exit(127);
}

static _Noreturn void execute(char **words) {
    while (words[1] && words[0][0] != '/' && strchr(words[0], '=')) putenv(*words++);
    execvp(words[0], words);
    fail(words[0]);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: stopwatch RESULT [NAME=VALUE]... COMMAND...\n", stderr);
        return 2;
    }
    double start = now();
    pid_t child = fork();
    if (child < 0) fail("fork");
    if (child == 0) execute(argv + 2);
    int status;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) < 0) fail("wait4");
    double seconds = now() - start;

    FILE *result = fopen(argv[1], "w");
    if (!result) fail(argv[1]);
    fprintf(result, "%.9f %ld\n", seconds, usage.ru_maxrss * 1024);
    if (fclose(result) != 0) fail(argv[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
