// Threaded servers and interpreters fork while other threads are inside malloc; the child goes on
// allocating.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../program.h"

enum { WORKERS = 3, ROUNDS = 60 };
static sem_t go, started;

static void *worker(void *arg) {
    for (int r = 0; r < ROUNDS; r++) {
        sem_wait(&go);
        sem_post(&started);
        churn(800);
    }
    return arg;
}

int main(void) {
    pthread_t t[WORKERS];
    int clean = 0;
    sem_init(&go, 0, 0);
    sem_init(&started, 0, 0);
    for (int i = 0; i < WORKERS; i++) pthread_create(&t[i], NULL, worker, NULL);
    for (int r = 0; r < ROUNDS; r++) {
        for (int i = 0; i < WORKERS; i++) sem_post(&go);
        for (int i = 0; i < WORKERS; i++) sem_wait(&started);
        pid_t pid = fork();
        if (pid == 0) {
            churn(100);
            _exit(7);
        }
        int status;
        clean += waitpid(pid, &status, 0) == pid && status == 7 << 8;
    }
    for (int i = 0; i < WORKERS; i++) pthread_join(t[i], NULL);
    printf("clean children: %d of %d\n", clean, ROUNDS);
    return 0;
}
