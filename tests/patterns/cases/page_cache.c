// expect: nothing
/* Entries are replaced by others of random length: often larger, but nothing grows. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char *pages[500];
    unsigned s = 1;
    size_t served = 0;
    for (int i = 0; i < 20000; i++) {
        size_t slot = ((s = s * 1664525 + 1013904223) >> 8) % 500;
        size_t size = 2000 + ((s = s * 1664525 + 1013904223) >> 8) % 6000;
        char *page = malloc(size + 1); // never: linear-growth
        if (!page) return 1;
        memset(page, 'p', size), page[size] = 0;
        if (pages[slot]) served += strlen(pages[slot]);
        free(pages[slot]);
        pages[slot] = page;
    }
    printf("%zu\n", served);
}
