// Pipelines allocate in one thread, resize in a second and free in a third, so addresses are reused
// at once.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 30000, STAGES = 3 };
static int *items[N], intact;
static sem_t turn[STAGES];

static void *stage(void *arg) {
    long s = (long)arg;
    for (int i = 0; i < N; i++) {
        sem_wait(&turn[s]);
        if (s == 0) {
            items[i] = malloc(8 + i % 1500);
            *items[i] = i;
        } else if (s == 1) {
            items[i] = realloc(items[i], 8 + i * 7 % 3000);
        } else {
            intact += *items[i] == i;
            free(items[i]);
        }
        sem_post(&turn[(s + 1) % STAGES]);
    }
    return NULL;
}

int main(void) {
    pthread_t t[STAGES];
    for (int s = 0; s < STAGES; s++) sem_init(&turn[s], 0, s == 0 ? 256 : 0);
    for (long s = 0; s < STAGES; s++) pthread_create(&t[s], NULL, stage, (void *)s);
    for (int s = 0; s < STAGES; s++) pthread_join(t[s], NULL);
    printf("intact: %d\n", intact);
    return 0;
}
