// Recursive-descent parsers and tree walks allocate tens of thousands of frames deep.
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static __attribute__((noipa)) long descend(long depth) {
    long *node = NULL;
    if (depth % 50 == 0) {
        *(node = malloc(sizeof *node)) = depth;
        KEEP(node);
    }
    long sum = depth ? descend(depth - 1) : 0;
    if (node) sum += *node;
    free(node);
    return sum;
}

int main(void) {
    printf("sum %ld\n", descend(100000));
    return 0;
}
