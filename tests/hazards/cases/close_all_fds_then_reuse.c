// Daemons and ssh close every inherited descriptor and then open their own files under the same
// numbers.
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../program.h"

enum { FILES = 24, SIZE = 4096, OFFSET = 100 };
static char expected[SIZE], actual[SIZE + 1];

// Each level lies on a new stack page, which an unwinder that validates addresses has to probe.
static __attribute__((noipa)) void descend(int level) {
    char frame[5000];
    KEEP(frame);
    for (unsigned i = 0; i < 200; i++) walk(level * 200 + i, 12);
    if (level) descend(level - 1);
    KEEP(frame);
}

static void *in_thread(void *arg) {
    descend(20);
    return arg;
}

int main(void) {
    int fds[FILES], moved = 0, changed = 0, closed = 0;
    pthread_t t;
    descend(1);
    closefrom(3);
    for (int i = 0; i < SIZE; i++) expected[i] = 'a' + i % 26;
    for (int i = 0; i < FILES; i++) {
        char name[32];
        snprintf(name, sizeof name, "data%d", i);
        fds[i] = open(name, O_RDWR | O_CREAT | O_TRUNC, 0600);
        if (write(fds[i], expected, SIZE) != SIZE) return 1;
        lseek(fds[i], OFFSET, SEEK_SET);
    }
    descend(20);
    pthread_create(&t, NULL, in_thread, NULL);
    pthread_join(t, NULL);
    for (int i = 0; i < FILES; i++) {
        closed += fcntl(fds[i], F_GETFD) < 0;
        moved += lseek(fds[i], 0, SEEK_CUR) != OFFSET;
        changed +=
            pread(fds[i], actual, sizeof actual, 0) != SIZE || memcmp(actual, expected, SIZE);
    }
    printf("closed %d, offsets moved %d, contents changed %d\n", closed, moved, changed);
    return 0;
}
