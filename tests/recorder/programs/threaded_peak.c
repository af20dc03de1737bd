// Four threads each hold 1,000,000 bytes at the same moment.
#include <pthread.h>

#include "../../program.h"

static pthread_barrier_t at_peak;

static FRAME void *hold(void *unused) {
    void *blocks[1000];
    for (int i = 0; i < 1000; i++) blocks[i] = malloc(1000);
    KEEP(blocks);
    pthread_barrier_wait(&at_peak);
    for (int i = 0; i < 1000; i++) free(blocks[i]);
    return unused;
}

int main(void) {
    pthread_t threads[4];
    pthread_barrier_init(&at_peak, NULL, 4);
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, hold, NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    return 0;
}
