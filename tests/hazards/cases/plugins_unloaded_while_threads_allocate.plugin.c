// Both variants have the same code at the same offsets, under different names.
#include <stdlib.h>

#define MAKE(name)                                                                                 \
    static __attribute__((noipa)) void *name(void) {                                               \
        char *block = malloc(24);                                                                  \
        block[0] = VARIANT;                                                                        \
        return block;                                                                              \
    }                                                                                              \
    void *make(void) { return name(); }

#if VARIANT == 1
MAKE(make_first)
#else
MAKE(make_second)
#endif
