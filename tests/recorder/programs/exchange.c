// Threads resize and free each other's blocks. In one arena, an address is reused at once.
#include <pthread.h>

#include "../../program.h"

enum { THREADS = 4, SLOTS = 16, TURNS = 100000 };

static void *slots[SLOTS];

static FRAME void *exchange(void *argument) {
    unsigned seed = (long)argument;
    for (int i = 0; i < TURNS; i++) {
        void *block = __atomic_exchange_n(&slots[rand_r(&seed) % SLOTS], NULL, __ATOMIC_ACQ_REL);
        block = realloc(block, 1 + rand_r(&seed) % (i % 2 ? 6000 : 200));
        free(__atomic_exchange_n(&slots[rand_r(&seed) % SLOTS], block, __ATOMIC_ACQ_REL));
    }
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, exchange, (void *)i);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < SLOTS; i++) free(slots[i]);
    return 0;
}
