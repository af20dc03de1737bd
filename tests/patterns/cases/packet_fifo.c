// expect: nothing
/* A bounded queue of varied messages, each of which waits a long time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char *ring[1000];
    size_t sent = 0;
    for (unsigned i = 0; i < 30000; i++) {
        size_t size = 20 + (i * 2654435761u >> 12) % 200;
        char *text = malloc(size + 1); // never: linear-growth
        memset(text, 'm', size), text[size] = 0;
        if (ring[i % 1000]) sent += strlen(ring[i % 1000]);
        free(ring[i % 1000]);
        ring[i % 1000] = text;
    }
    printf("%zu\n", sent);
}
