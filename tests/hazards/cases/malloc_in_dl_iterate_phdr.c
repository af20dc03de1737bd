// Crash reporters and symbolisers allocate inside a dl_iterate_phdr callback, holding the loader's
// lock, while other threads allocate and load modules.
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../program.h"

enum { ROUNDS = 200 };
static sem_t allocate_now, load_now;

static int visit(struct dl_phdr_info *info, size_t size, void *data) {
    int *seen = data;
    (void)size;
    if ((*seen)++ == 0) {
        sem_post(&allocate_now);
        sem_post(&load_now);
        usleep(300);
    }
    char *name = strdup(info->dlpi_name);
    KEEP(name);
    free(name);
    return 0;
}

static void *allocator(void *arg) {
    for (unsigned r = 0; r < ROUNDS; r++) {
        sem_wait(&allocate_now);
        for (unsigned i = 0; i < 20; i++) walk(r * 20 + i, 12);
    }
    return arg;
}

static void *loader(void *total) {
    for (int r = 0; r < ROUNDS; r++) {
        sem_wait(&load_now);
        void *module = dlopen(r % 2 ? "./plugin2.so" : "./plugin1.so", RTLD_NOW);
        if (!module) exit(1);
        *(int *)total += ((int (*)(void))dlsym(module, "work"))();
        dlclose(module);
    }
    return NULL;
}

int main(void) {
    pthread_t a, b;
    int total = 0, walks = 0;
    sem_init(&allocate_now, 0, 0);
    sem_init(&load_now, 0, 0);
    pthread_create(&a, NULL, allocator, NULL);
    pthread_create(&b, NULL, loader, &total);
    for (int r = 0; r < ROUNDS; r++) {
        int seen = 0;
        dl_iterate_phdr(visit, &seen);
        walks += seen > 1;
        usleep(200);
    }
    pthread_join(a, NULL);
    pthread_join(b, NULL);
    printf("walks %d, plug-in total %d\n", walks, total);
    return 0;
}
