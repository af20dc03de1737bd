// With the argument "leaky" it only leaks. With any other it is heavier by every other counter.
#include <stdlib.h>
#include <string.h>

static void *kept;

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "leaky") == 0) {
        kept = malloc(100000);
        return 0;
    }
    for (int i = 0; i < 1000; i++) {
        void *small = malloc(1000), *neighbour = malloc(1000), *grown = realloc(small, 200000);
        free(grown ? grown : small);
        free(neighbour);
    }
    return 0;
}
