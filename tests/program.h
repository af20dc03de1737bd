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

// The same for 20 bits, with no recursion for the recorder to fold.
#define STAGE(name, next)                                                                          \
    HELPER FRAME void name(unsigned path) {                                                        \
        if (path & 1) {                                                                            \
            next(path >> 1);                                                                       \
            __asm__ volatile("# odd");                                                             \
        } else {                                                                                   \
            next(path >> 1);                                                                       \
            __asm__ volatile("# even");                                                            \
        }                                                                                          \
    }
#define FIVE_STAGES(name, next)                                                                    \
    STAGE(name##_4, next)                                                                          \
    STAGE(name##_3, name##_4)                                                                      \
    STAGE(name##_2, name##_3) STAGE(name##_1, name##_2) STAGE(name, name##_1)
#define LAST_STAGE(path) walk(path, 0)
FIVE_STAGES(stage_15, LAST_STAGE)
FIVE_STAGES(stage_10, stage_15)
FIVE_STAGES(stage_5, stage_10)
FIVE_STAGES(walk_without_recursion, stage_5)

// Adds about 200 bytes to the file for each.
HELPER void make_stacks(unsigned count) {
    for (unsigned path = 0; path < count; path++) walk_without_recursion(path);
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
