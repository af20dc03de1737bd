// A module that allocates, so that its code has to be looked up by an unwinder.
#include <stdlib.h>

#include "../../program.h"

int work(void) {
    void *p = malloc(100 * VARIANT);
    KEEP(p);
    free(p);
    return VARIANT;
}
