/* One helper, whose name gives nothing away, allocates the samples, their index and scratch space. */
#include <stdio.h>
#include <stdlib.h>

struct sample { double time, value; };

static __attribute__((noinline)) void *obtain(size_t size) {
    void *block = malloc(size);
    if (!block) exit(1);
    return block;
}

static __attribute__((noinline)) int width_of(int number) {
    char *digits = obtain(40); // expect: temporaries remedy=reuse
    int width = snprintf(digits, 40, "%d", number);
    free(digits);
    return width;
}

int main(void) {
    enum { COUNT = 60000 };
    struct sample **samples = obtain(COUNT * sizeof *samples); // holder
    for (int i = 0; i < COUNT; i++) {
        samples[i] = obtain(sizeof **samples); // expect: boxed-array remedy=by-value type=sample
        *samples[i] = (struct sample){i, width_of(i)};
    }
    printf("%f\n", samples[COUNT / 2]->value);
}
