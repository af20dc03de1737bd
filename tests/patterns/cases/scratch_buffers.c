// expect: nothing
/* Takes a large scratch buffer of varying size for each frame. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    long sum = 0;
    char *previous = NULL;
    for (int i = 1; i <= 400; i++) {
        size_t size = 50000 + i * 7919 % 40000;
        char *frame = malloc(size); // never: linear-growth
        memset(frame, i, size);
        sum += previous ? previous[100] + frame[size - 1] : 0;
        free(previous);
        previous = frame;
    }
    printf("%ld\n", sum);
}
