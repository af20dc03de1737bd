// Allocates through two levels of inlining, in a function that is called from two places.
#include <stdlib.h>

void *volatile kept;

static inline __attribute__((always_inline)) void inner(size_t size) {
    kept = malloc(size); // allocates
}

static inline __attribute__((always_inline)) void middle(size_t size) {
    inner(size); // calls inner
}

__attribute__((noinline)) void outer(size_t size) {
    middle(size); // calls middle
}

int main(int count, char **arguments) {
    (void)arguments;
    for (int i = 0; i < 7; i++) outer(count); // calls outer
    if (count > 1) kept = calloc(1, 5);       // only with an argument
    return 0;
}
