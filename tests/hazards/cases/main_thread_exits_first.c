// The main thread may end with pthread_exit, and a later thread may fork.
#include <pthread.h>

#include "../../program.h"

static pthread_t first;

static void *outlive(void *unused) {
    pthread_join(first, NULL);
    walk_all(10);
    pid_t child = fork();
    if (!child) {
        walk_all(8);
        _exit(3);
    }
    printf("child %d\n", wait_for(child));
    return unused;
}

int main(void) {
    pthread_t thread;
    first = pthread_self();
    pthread_create(&thread, NULL, outlive, NULL);
    pthread_exit(NULL);
}
