// Batch schedulers and judges start programs under ulimit -v, where large address reservations
// fail.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../../program.h"

static void *worker(void *arg) {
    churn(2000);
    return arg;
}

int main(int argc, char **argv) {
    if (argc == 1) {
        if (setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30})) return 1;
        execl("/proc/self/exe", argv[0], "again", (char *)NULL);
        return 1;
    }
    int threads = 0, blocks = 0;
    pthread_t t[2];
    while (threads < 2 && !pthread_create(&t[threads], NULL, worker, NULL)) threads++;
    for (int i = 0; i < threads; i++) pthread_join(t[i], NULL);
    for (int i = 0; i < 400; i++) {
        char *p = malloc(1 << 20);
        KEEP(p);
        if (p) p[0] = 1, blocks++;
    }
    void *volatile too_much = malloc(1 << 30);
    churn(2000);
    printf("threads %d, 1 MiB blocks %d, 1 GiB refused %d\n", threads, blocks, too_much == NULL);
    return 0;
}
