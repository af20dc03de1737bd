// Libraries rebuild their state in fork handlers, some registered before the recorder's own.
#include <pthread.h>

#include "../../program.h"

static void *state;

static void rebuild(void) {
    free(state);
    state = malloc(100);
    walk_all(4);
}

static void watch_forks(void) { pthread_atfork(rebuild, rebuild, rebuild); }
__attribute__((section(".preinit_array"), used)) static void (*const early)(void) = watch_forks;

int main(void) {
    watch_forks();
    for (int i = 0; i < 5; i++) {
        pid_t child = fork();
        if (!child) _exit(state ? i : 50);
        printf("child %d\n", wait_for(child));
    }
    return 0;
}
