// Twelve children with a thread each, which makes a peak approximate. Child n holds n MB.
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *work(void *number) {
    size_t megabytes = *(size_t *)number;
    for (size_t i = 0; i < 300 * megabytes; i++) free(malloc(1000000 * megabytes));
    return NULL;
}

int main(void) {
    for (size_t number = 1; number <= 12; number++) {
        if (fork() == 0) {
            pthread_t thread;
            pthread_create(&thread, NULL, work, &number);
            pthread_join(thread, NULL);
            return 0;
        }
        wait(NULL);
    }
    return 0;
}
