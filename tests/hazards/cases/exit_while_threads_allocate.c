// Many programs call exit() without joining their workers, which are then still inside malloc.
#include <pthread.h>
#include <semaphore.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../program.h"

static sem_t started;

static void *worker(void *arg) {
    for (unsigned i = 0; i < 5000; i++) {
        if (i == 100) sem_post(&started);
        if (i % 100 == 99) usleep(50);
        walk(i, 12);
    }
    for (;;) pause();
    return arg;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        pthread_t t;
        sem_init(&started, 0, 0);
        for (int i = 0; i < 3; i++) pthread_create(&t, NULL, worker, NULL);
        for (int i = 0; i < 3; i++) sem_wait(&started);
        exit(9);
    }
    int clean = 0;
    for (int i = 0; i < 12; i++) { // the race is short, so try it in several processes
        char *args[] = {argv[0], "child", NULL};
        pid_t pid;
        int status;
        if (posix_spawn(&pid, "/proc/self/exe", NULL, NULL, args, environ)) return 1;
        clean += waitpid(pid, &status, 0) == pid && status == 9 << 8;
    }
    printf("clean exits: %d of 12\n", clean);
    return 0;
}
