/* Most counters are still at zero, which makes them alike but not duplicates. */
#include <stdio.h>
#include <stdlib.h>

struct counter { long hits, misses; };

int main(void) {
    enum { COUNT = 80000 };
    static struct counter *counters[COUNT];
    for (int i = 0; i < COUNT; i++)
        counters[i] = calloc(1, sizeof *counters[i]); // expect: boxed-array type=counter; never: duplicates
    for (int i = 0; i < COUNT; i += 97) counters[i]->hits++;
    printf("%ld\n", counters[97]->hits);
}
