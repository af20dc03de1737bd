/* Keeps blocks of many sizes, and prints how much heap glibc says they take. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 100000 };
static void *volatile blocks[COUNT];

int main(void) {
    for (unsigned i = 0; i < COUNT; i++) blocks[i] = malloc(i % 5000 ? 1 + i * 7919 % 61 : 200000);
    struct mallinfo2 heap = mallinfo2();
    printf("%zu\n", heap.uordblks + heap.hblkhd);
    return 0;
}
