// Gives its argument as the name of a pool and of a region.
#include <heapshape.h>
#include <stdlib.h>

static char space[64];

static void *take(int pool) {
    heapshape_pool_alloc(pool, space, 24);
    return space;
}

int main(int count, char **arguments) {
    struct heapshape_region region = heapshape_region_begin(arguments[count - 1]);
    take(heapshape_pool(arguments[count - 1]));
    free(malloc(1)); // </script><img src=x onerror="console.error(1)"> <!-- ${1} {{scripts}}
    heapshape_region_end(&region);
    return 0;
}
