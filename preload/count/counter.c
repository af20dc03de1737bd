#include "preload/count/counter.h"

static void adopt(struct thread *thread) {
    struct counter *counter = (struct counter *)thread;
    for (unsigned layer = 0; layer < FORMAT_LAYERS; layer++)
        counter->balances[layer].peak = &store_header->peaks[layer];
    counter->inherited = counter->balances[0];
}

const struct thread_body counter_body = {sizeof(struct counter), adopt};
