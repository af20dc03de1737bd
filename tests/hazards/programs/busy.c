// Two threads allocate from ever new stacks until they are killed. Each counts its finished calls
// in the file that the argument names.
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>

#include "../../program.h"

static void *work(void *count) {
    for (volatile long *finished = count;; ++*finished) {
        walk(*finished % 40000, 16);
        if (*finished % 256 == 0) usleep(1);
    }
}

int main(int argc, char **argv) {
    long *counts = mmap(NULL, 16, PROT_WRITE, MAP_SHARED, open(argv[argc - 1], O_RDWR), 0);
    pthread_t thread;
    churn(1);
    pthread_create(&thread, NULL, work, counts);
    REQUIRE(write(STDOUT_FILENO, "started\n", 8) == 8);
    work(counts + 1);
}
