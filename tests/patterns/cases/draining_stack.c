// expect: nothing
/* A stack gives memory back in equal steps as it drains. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    size_t count = 400000;
    long *jobs = malloc(count * sizeof *jobs), total = 0;
    for (size_t i = 0; jobs && i < count; i++) jobs[i] = i % 91;
    while (jobs && count > 1) {
        total += jobs[--count];
        if (count % 100 == 0) jobs = realloc(jobs, count * sizeof *jobs); // never: linear-growth
    }
    printf("%ld\n", total);
}
