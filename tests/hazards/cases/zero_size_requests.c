// Containers ask for zero bytes when empty, and rely on glibc's answers: unique blocks, and
// realloc(p, 0) frees.
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

static volatile size_t zero;
static void *volatile null;

int main(void) {
    void *volatile a = malloc(zero), *volatile b = malloc(zero);
    printf("malloc(0): non-null %d, distinct %d\n", a && b, a != b);
    void *volatile c = calloc(zero, 8), *volatile d = realloc(null, zero);
    printf("calloc(0, 8) non-null %d, realloc(NULL, 0) non-null %d\n", c != NULL, d != NULL);
    a = realloc(a, 100);
    a = realloc(a, zero);
    printf("realloc(p, 0) null: %d\n", a == NULL);
    b = reallocarray(b, zero, 8);
    printf("reallocarray(p, 0, 8) null: %d\n", b == NULL);
    printf("usable size of NULL: %zu\n", malloc_usable_size(null));
    free(c);
    free(d);
    free(null);
    return 0;
}
