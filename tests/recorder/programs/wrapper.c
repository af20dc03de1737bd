// Stands in front of the recorder and passes calls on, as tracing libraries do.
#include <dlfcn.h>

#include "../../program.h"

void free(void *block) {
    static void (*next)(void *);
    if (!next) next = dlsym(RTLD_NEXT, "free");
    next(block);
    KEEP(next);
}
