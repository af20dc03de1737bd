/* Two operands are boxed together, used and freed. */
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static long *pair(long top, long bottom) {
    long *p = malloc(2 * sizeof *p); // expect: temporaries
    p[0] = top, p[1] = bottom;
    return p;
}

int main(void) {
    long less = 0;
    for (int i = 1; i < 60000; i++) {
        long *a = pair(i % 71, i), *b = pair(i % 53, i + 9);
        less += a[0] * b[1] < b[0] * a[1];
        free(a), free(b);
    }
    printf("%ld\n", less);
}
