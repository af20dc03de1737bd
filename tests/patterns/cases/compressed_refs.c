/* References are kept as 32-bit distances from the first object. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    enum { N = 80000 };
    static int32_t refs[N];
    intptr_t base = 0;
    for (int i = 0; i < N; i++) {
        double *cell = malloc(sizeof *cell); // expect: small-objects
        *cell = i * 0.5;
        if (!i) base = (intptr_t)cell;
        refs[i] = ((intptr_t)cell - base) / 16;
    }
    double sum = 0;
    for (int i = 0; i < N; i++) sum += *(double *)(base + refs[i] * 16L);
    printf("%.1f\n", sum);
}
