// SQLite, Redis and systemd use all of malloc_usable_size(), so no hidden header or trailer may
// live there.
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 3000 };
static unsigned char *volatile blocks[N];
static size_t usable[N];

int main(void) {
    int large_enough = 0, intact = 0;
    for (int i = 0; i < N; i++) {
        size_t size = i % 500 ? (size_t)i : 200000;
        blocks[i] = malloc(size);
        usable[i] = malloc_usable_size(blocks[i]);
        large_enough += usable[i] >= size;
        memset(blocks[i], i & 255, usable[i]);
    }
    for (int i = 0; i < N; i++) {
        int same = 1;
        blocks[i] = realloc(blocks[i], usable[i] + 100);
        for (size_t k = 0; k < usable[i]; k++) same &= blocks[i][k] == (i & 255);
        intact += same;
        free(blocks[i]);
    }
    printf("large enough %d, intact %d\n", large_enough, intact);
    return 0;
}
