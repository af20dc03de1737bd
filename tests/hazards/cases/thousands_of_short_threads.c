// Thread-per-request servers start thousands of short threads; address space must not grow with
// each one.
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static long mapped_mib(void) {
    long pages = 0;
    FILE *f = fopen("/proc/self/statm", "r");
    if (!f || fscanf(f, "%ld", &pages) != 1) exit(1);
    fclose(f);
    return pages / 256;
}

static void *request(void *arg) {
    churn(5);
    long *reply = malloc(sizeof *reply);
    *reply = (long)arg;
    return reply;
}

int main(void) {
    long sum = 0, warm = 0;
    mallopt(M_ARENA_MAX, 1); // keeps glibc's own address space steady
    for (long i = 0; i < 2000; i += 4) {
        pthread_t t[4];
        if (i == 200) warm = mapped_mib();
        for (int k = 0; k < 4; k++)
            if (pthread_create(&t[k], NULL, request, (void *)(i + k))) return 2;
        for (int k = 0; k < 4; k++) {
            void *reply;
            pthread_join(t[k], &reply);
            sum += *(long *)reply;
            free(reply);
        }
    }
    printf("sum %ld, growth under 256 MiB: %d\n", sum, mapped_mib() - warm < 256);
    return 0;
}
