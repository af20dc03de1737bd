// A thread's first allocation may be made by its vfork child, which then ends before it does.
#include <pthread.h>

#include "../../program.h"

static pthread_barrier_t has_forked;

static void *work(void *forks) {
    if (forks) {
        pid_t child = vfork();
        if (!child) {
            churn(1);
            _exit(0);
        }
        wait_for(child);
    }
    pthread_barrier_wait(&has_forked);
    for (int i = 0; i < 50; i++) walk_all(12);
    return NULL;
}

int main(void) {
    pthread_t threads[2];
    pthread_barrier_init(&has_forked, NULL, 2);
    churn(1);
    for (long i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    puts("done");
    return 0;
}
