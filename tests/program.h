// What the recorder's test programs share.
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// The optimiser must treat *p as used.
#define KEEP(p) __asm__ volatile("" : : "r"(p) : "memory")
#define FRAME __attribute__((noipa))
#define HELPER static __attribute__((unused))

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                \
            _exit(99);                                                                             \
        }                                                                                          \
    } while (0)

// Allocates once, from a stack that differs for each value of the low `depth` bits of `path`.
HELPER FRAME void walk(unsigned path, int depth) {
    if (depth == 0) {
        void *block = malloc(48);
        KEEP(block);
        free(block);
    } else if (path & 1) {
        walk(path >> 1, depth - 1);
        __asm__ volatile("# odd");
    } else {
        walk(path >> 1, depth - 1);
        __asm__ volatile("# even");
    }
}

HELPER void walk_all(int depth) {
    for (unsigned path = 0; path < 1U << depth; path++) walk(path, depth);
}

HELPER FRAME void churn(int count) {
    for (int i = 0; i < count; i++) {
        void *block = malloc(16 + i % 500);
        KEEP(block);
        free(block);
    }
}

// For a program whose work varies between runs: how many allocations `function` made.
HELPER void declare(const char *function, long allocations) {
    dprintf(STDERR_FILENO, "made %s %ld\n", function, allocations);
}

// The exit status, or minus the signal.
HELPER int wait_for(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) != child) continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

#endif
