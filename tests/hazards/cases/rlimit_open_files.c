// Busy servers run out of descriptors under a small ulimit -n, and carry on allocating until they
// exit.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../../program.h"

static void *worker(void *arg) {
    for (unsigned i = 0; i < 8192; i++) walk(i, 13);
    return arg;
}

int main(int argc, char **argv) {
    if (argc == 1) {
        closefrom(3);
        if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16})) return 1;
        execl("/proc/self/exe", argv[0], "again", (char *)NULL);
        return 1;
    }
    int opened = 0;
    pthread_t t;
    while (open(".", O_RDONLY) >= 0) opened++;
    printf("opened %d, then EMFILE %d\n", opened, errno == EMFILE);
    worker(NULL);
    pthread_create(&t, NULL, worker, NULL);
    pthread_join(t, NULL);
    puts("done");
    return 0;
}
