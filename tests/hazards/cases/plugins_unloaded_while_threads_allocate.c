// Servers reload modules while other threads allocate, some of them inside modules of their own.
#include <dlfcn.h>
#include <pthread.h>

#include "../../program.h"

enum { LOADS = 100, CALLS = 50, WALKS = 100 };

static void *reload(void *path) {
    for (int i = 0; i < LOADS; i++) {
        void *module = dlopen(path, RTLD_NOW);
        REQUIRE(module);
        void *(*make)(void) = dlsym(module, "make");
        for (int call = 0; call < CALLS; call++) free(make());
        dlclose(module);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[2];
    pthread_create(&threads[0], NULL, reload, "./plugin1.so");
    pthread_create(&threads[1], NULL, reload, "./plugin2.so");
    for (int i = 0; i < WALKS; i++) walk_all(8);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    declare("walk", WALKS << 8);
    declare("make_first", LOADS * CALLS);
    declare("make_second", LOADS * CALLS);
    puts("done");
    return 0;
}
