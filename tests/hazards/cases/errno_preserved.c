// Error paths format a message and free their buffers before they read errno.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static int changed[5];

// The barriers stop the compiler from assuming what happens to errno.
#define WATCH(slot, call)                                                                          \
    do {                                                                                           \
        errno = EDOM;                                                                              \
        KEEP(&errno);                                                                              \
        call;                                                                                      \
        KEEP(p);                                                                                   \
        changed[slot] |= errno != EDOM;                                                            \
    } while (0)

static __attribute__((noipa)) void descend(int level) {
    char frame[5000];
    KEEP(frame);
    for (int i = 0; i < 20; i++) {
        void *p;
        WATCH(0, p = malloc(i ? 24 * i : 300000));
        WATCH(1, p = realloc(p, 1000 + i));
        WATCH(2, KEEP(p); free(p); p = NULL);
        WATCH(3, p = calloc(i + 1, 8));
        free(p);
        WATCH(4, p = aligned_alloc(64, 128));
        free(p);
    }
    if (level) descend(level - 1);
    KEEP(frame);
}

static void *in_thread(void *arg) {
    descend(50);
    return arg;
}

int main(void) {
    pthread_t t;
    descend(50);
    pthread_create(&t, NULL, in_thread, NULL);
    pthread_join(t, NULL);
    printf("errno changed by: malloc %d, realloc %d, free %d, calloc %d, aligned_alloc %d\n",
           changed[0], changed[1], changed[2], changed[3], changed[4]);
    return 0;
}
