/* Reads records into an array, sorts it, and leaves the records to exit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct record { long key; char name[24]; };

static int by_key(const void *a, const void *b) {
    long x = (*(struct record *const *)a)->key, y = (*(struct record *const *)b)->key;
    return (x > y) - (x < y);
}

int main(void) {
    enum { N = 20000 };
    struct record **all = malloc(N * sizeof *all); // holder
    for (long i = 0; i < N; i++) {
        all[i] = malloc(sizeof **all); // expect: boxed-array
        all[i]->key = i * 7919 % N;
    }
    qsort(all, N, sizeof *all, by_key);
    printf("%ld\n", all[N / 2]->key);
    free(all);
}
