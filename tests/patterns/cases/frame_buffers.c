// expect: nothing
/* Boxed, but each block is far too large for that to matter. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char *frames[1500];
    for (int i = 0; i < 1500; i++) {
        frames[i] = calloc(1, 16384); // never: boxed-array
        memset(frames[i], 'f', 9000 + i);
    }
    size_t total = 0;
    for (int i = 0; i < 1500; i++) total += strlen(frames[i]);
    printf("%zu\n", total);
}
