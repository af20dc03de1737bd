// Thread pools cancel workers and rely on malloc and free not being cancellation points.
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static atomic_int cancel_sent, reached_end, cleanups;

static void cleanup(void *block) {
    free(block);
    cleanups++;
}

static void *worker(void *arg) {
    while (!cancel_sent) sched_yield();
    pthread_cleanup_push(cleanup, malloc(64));
    for (unsigned i = 0; i < 1024; i++) walk(i + 1024 * (long)arg, 13);
    reached_end++;
    pthread_testcancel();
    pthread_cleanup_pop(0);
    return NULL;
}

int main(void) {
    int cancelled = 0;
    for (long i = 0; i < 8; i++) {
        pthread_t t;
        void *result;
        cancel_sent = 0;
        pthread_create(&t, NULL, worker, (void *)i);
        pthread_cancel(t);
        cancel_sent = 1;
        pthread_join(t, &result);
        cancelled += result == PTHREAD_CANCELED;
        walk(i, 3);
    }
    printf("cancelled %d, reached end %d, cleanups %d\n", cancelled, reached_end, cleanups);
    return 0;
}
