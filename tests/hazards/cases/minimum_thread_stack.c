// Programs with many threads ask for PTHREAD_STACK_MIN (16 KiB) stacks and use part of that
// themselves. A preloaded library's static TLS and its stack frames both come out of the same 16
// KiB.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../program.h"

static void *worker(void *arg) {
    char buffer[4096];
    memset(buffer, 1, sizeof buffer);
    KEEP(buffer);
    churn(200);
    return buffer[100] == 1 ? arg : NULL;
}

int main(void) {
    pthread_attr_t attr;
    pthread_attr_init(&attr);
    printf("setstacksize: %d\n", pthread_attr_setstacksize(&attr, 16384));
    for (int i = 0; i < 4; i++) {
        pthread_t t;
        void *result = NULL;
        int error = pthread_create(&t, &attr, worker, &i);
        if (!error) pthread_join(t, &result);
        printf("thread %d: error %d, finished %d\n", i, error, result == &i);
    }
    return 0;
}
