// C hosts load C++ or Rust modules whose destructors must run on pthread_exit. That takes libgcc's
// _Unwind_* functions throughout, and another unwinder in the global scope can capture some of
// them.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

int main(void) {
    void *module = dlopen("./plugin1.so", RTLD_NOW);
    if (!module) return 1;
    int cleanups = 0;
    for (int i = 0; i < 4; i++) {
        pthread_t t;
        pthread_create(&t, NULL, (void *(*)(void *))dlsym(module, "run"), &cleanups);
        pthread_join(t, NULL);
    }
    printf("cleanups %d\n", cleanups);
    return 0;
}
