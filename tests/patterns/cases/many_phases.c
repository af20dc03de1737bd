/* Builds and drops five tables in turn, each smaller than the first. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PHASE(count, make)                                          \
    do {                                                            \
        static long *volatile table[count];                         \
        for (long i = 0; i < count; i++) *(table[i] = make) = i;    \
        for (long i = 0; i < count; i++) sum += *table[i], free(table[i]); \
    } while (0)

int main(void) {
    long sum = 0;
    PHASE(90000, malloc(16)); // expect: boxed-array
    PHASE(30000, malloc(24)); // expect: boxed-array
    PHASE(20000, malloc(32)); // expect: boxed-array
    PHASE(25000, malloc(40)); // expect: boxed-array
    PHASE(12000, malloc(48)); // expect: boxed-array
    printf("%ld\n", sum);
}
