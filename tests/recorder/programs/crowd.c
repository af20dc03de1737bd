// crowd THREADS SIZE ROUNDS: in each round, every thread holds SIZE bytes at one moment, and churns
// in between. An earlier peak stands at nine tenths of that.
#include <pthread.h>

#include "../../program.h"

static pthread_barrier_t all;
static long size, rounds;

static FRAME void *hold(void *unused) {
    for (long round = 0; round < rounds; round++) {
        churn(20);
        pthread_barrier_wait(&all);
        void *block = malloc(size);
        KEEP(block);
        pthread_barrier_wait(&all);
        free(block);
        pthread_barrier_wait(&all);
    }
    return unused;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 4);
    static pthread_t threads[4096];
    long count = atol(argv[1]);
    size = atol(argv[2]), rounds = atol(argv[3]);
    void *early = malloc(count * size / 10 * 9);
    KEEP(early);
    free(early);
    pthread_barrier_init(&all, NULL, count);
    for (long i = 0; i < count; i++) REQUIRE(pthread_create(&threads[i], NULL, hold, NULL) == 0);
    for (long i = 0; i < count; i++) pthread_join(threads[i], NULL);
    return 0;
}
