// alloca, variable-length arrays and over-aligned locals give one call site a different frame size
// each time.
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../program.h"

static long with_vla(int n, int depth);

static __attribute__((noipa)) long realigned(int n, int depth) {
    _Alignas(128) char fixed[128];
    char *dynamic = alloca(n);
    memset(dynamic, 0xee, n);
    KEEP(fixed);
    KEEP(dynamic);
    void *p = malloc(n);
    KEEP(p);
    long sum = depth ? with_vla(n * 7 % 9001 + 1, depth - 1) : 0;
    free(p);
    return sum + (dynamic[n - 1] == (char)0xee);
}

static __attribute__((noipa)) long with_vla(int n, int depth) {
    char array[n];
    memset(array, 0x11, n);
    KEEP(array);
    void *p = malloc(n);
    KEEP(p);
    long sum = realigned(n * 3 % 5003 + 1, depth);
    free(p);
    return sum + (array[0] == 0x11);
}

int main(void) {
    long sum = 0;
    for (int i = 1; i <= 2000; i++) sum += with_vla(i, i % 8);
    printf("intact frames: %ld\n", sum);
    return 0;
}
