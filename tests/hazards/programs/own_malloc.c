// Defines the allocator in the executable, where no preloaded library comes before it.
#include <string.h>

#include "../../program.h"

static char arena[64 << 20] __attribute__((aligned(16)));
static size_t used;

FRAME void *malloc(size_t size) {
    used += (size + 15) & -16;
    return arena + used - ((size + 15) & -16);
}

FRAME void free(void *block) { (void)block; }
FRAME void *calloc(size_t count, size_t size) { return malloc(count * size); }
FRAME void *realloc(void *block, size_t size) {
    return memmove(malloc(size), block, block ? size : 0);
}

int main(void) {
    churn(1000);
    puts("done");
    return 0;
}
