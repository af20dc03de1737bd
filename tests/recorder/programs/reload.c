// Loads each argument in turn, at the same address, and calls its `make` from the same stack.
#include <dlfcn.h>

#include "../../program.h"

int main(int argc, char **argv) {
    void *first = NULL;
    for (int i = 1; i < argc; i++) {
        void *module = dlopen(argv[i], RTLD_NOW);
        void *(*make)(void) = dlsym(module, "make");
        for (int call = 0; call < 10 * i; call++) free(make());
        // The recorder maps memory of its own the first time round.
        if (i == 2) first = make;
        REQUIRE(i < 2 || first == make);
        dlclose(module);
    }
    return 0;
}
