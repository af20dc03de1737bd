// Grows in the way named by the first argument, to the size in the second. Prints its peak RSS.
#include <pthread.h>
#include <string.h>

#include "../../program.h"

static void calls(long count) {
    for (long done = 0; done < count; done += 2000) churn(1000);
}

static FRAME void blocks(long count) {
    void **list = NULL;
    for (long i = 0; i < count; i++) {
        void **node = malloc(16);
        *node = list;
        list = node;
    }
    KEEP(list);
}

static void stacks(long count) { make_stacks(count); }

static void *work(void *unused) {
    churn(10);
    return unused;
}

static void threads(long count) {
    pthread_t thread;
    while (count--)
        REQUIRE(!pthread_create(&thread, NULL, work, NULL) && !pthread_join(thread, NULL));
}

static void processes(long count) {
    while (count--) {
        pid_t child = fork();
        if (!child) _exit(work(NULL) != NULL);
        REQUIRE(wait_for(child) == 0);
    }
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
#define CASE(name)                                                                                 \
    if (strcmp(argv[1], #name) == 0) name(atol(argv[2]))
    CASE(calls);
    CASE(blocks);
    CASE(stacks);
    CASE(threads);
    CASE(processes);
    char line[200];
    for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
        if (strncmp(line, "VmHWM:", 6) == 0) printf("%ld\n", atol(line + 6) * 1024);
    return 0;
}
