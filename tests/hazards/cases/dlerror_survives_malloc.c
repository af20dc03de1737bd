// Loaders allocate between a failed dlopen and dlerror(); any dlsym or dlopen inside malloc erases
// the message.
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../program.h"

static void *use(int which) {
    void *p = NULL;
    switch (which) {
    case 0: return malloc(100);
    case 1: return calloc(10, 10);
    case 2: return reallocarray(malloc(10), 100, 10);
    case 3: return aligned_alloc(64, 128);
    case 4: return memalign(64, 128);
    case 5: return valloc(100);
    default: return posix_memalign(&p, 64, 128) ? NULL : p;
    }
}

int main(void) {
    printf("error pending at start: %d\n", dlerror() != NULL);
    for (int which = 0; which < 7; which++) {
        if (dlopen("./missing.so", RTLD_NOW)) return 1;
        void *p = use(which);
        KEEP(p);
        free(p);
        const char *message = dlerror();
        printf("%d: message kept %d\n", which, message && strstr(message, "missing.so"));
    }
    return 0;
}
