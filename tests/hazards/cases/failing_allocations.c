// Parsers pass sizes read from their input to malloc and handle NULL; a failed realloc keeps the
// old block.
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../program.h"

static volatile size_t huge = SIZE_MAX / 4, largest = SIZE_MAX, wraps = (SIZE_MAX / 2) + 2;

#define REPORT(call)                                                                               \
    do {                                                                                           \
        errno = 0;                                                                                 \
        void *volatile result = call;                                                              \
        KEEP(&errno);                                                                              \
        printf("%s: null %d, ENOMEM %d\n", #call, result == NULL, errno == ENOMEM);                \
        if (result) exit(1);                                                                       \
    } while (0)

int main(void) {
    char *volatile old = strdup("still here");
    void *out = NULL;
    REPORT(malloc(huge));
    REPORT(malloc(largest));
    REPORT(malloc(largest - 8));
    REPORT(calloc(huge, 1));
    REPORT(calloc(wraps, 2));
    REPORT(realloc(old, huge));
    REPORT(realloc(old, largest));
    REPORT(reallocarray(old, wraps, 2));
    REPORT(aligned_alloc(64, huge + 1));
    printf("posix_memalign ENOMEM: %d\n", posix_memalign(&out, 64, huge) == ENOMEM);
    printf("posix_memalign EINVAL: %d\n", posix_memalign(&out, 24, 100) == EINVAL);
    old = realloc(old, 1000);
    puts(old);
    free(old);
    return 0;
}
