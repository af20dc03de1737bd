// Interpreters load dozens of extensions with thread-local data; __tls_get_addr then calls malloc
// and realloc.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../program.h"

enum { MODULES = 40 };
static int (*touch[MODULES])(void);
static pthread_barrier_t step;

static void *worker(void *total) {
    for (int i = 0; i < MODULES; i++) {
        pthread_barrier_wait(&step);
        if (i % 20 != 19) continue; // fall behind, so that the thread's TLS vector has to grow
        void *p = malloc(50);
        KEEP(p);
        free(p);
        for (int k = 0; k <= i; k++) *(int *)total += touch[k]();
    }
    return NULL;
}

int main(void) {
    pthread_t t;
    int total = 0;
    pthread_barrier_init(&step, NULL, 2);
    pthread_create(&t, NULL, worker, &total);
    for (int i = 0; i < MODULES; i++) {
        char name[32], data[4096];
        snprintf(name, sizeof name, "./copy%d.so", i);
        FILE *in = fopen(i % 2 ? "./plugin2.so" : "./plugin1.so", "r"), *out = fopen(name, "w");
        if (!in || !out) return 1;
        for (size_t n; (n = fread(data, 1, sizeof data, in));) fwrite(data, 1, n, out);
        fclose(in);
        fclose(out);
        void *module = dlopen(name, RTLD_NOW);
        if (!module) return 2;
        unlink(name);
        touch[i] = (int (*)(void))dlsym(module, "touch");
        touch[i]();
        pthread_barrier_wait(&step);
    }
    pthread_join(t, NULL);
    printf("total %d\n", total);
    return 0;
}
