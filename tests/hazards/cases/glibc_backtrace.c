// Loggers call backtrace(), whose first use loads libgcc and allocates; its frames must not change.
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../program.h"

enum { DEPTH = 6 };
static void *returns[DEPTH + 1];

static __attribute__((noipa)) void descend(int level) {
    returns[level] = __builtin_return_address(0);
    if (level) {
        descend(level - 1);
    } else {
        void *frames[64];
        int n = backtrace(frames, 64), matching = 0;
        for (int i = 0; i <= DEPTH && i + 1 < n; i++) matching += frames[i + 1] == returns[i];
        char **names = backtrace_symbols(frames, n);
        int foreign = 0;
        for (int i = 0; i < n; i++)
            foreign += strstr(names[i], ".so") && !strstr(names[i], "libc.so");
        free(names);
        printf("frames %d, matching %d, in other libraries %d\n", n, matching, foreign);
    }
    KEEP(returns);
}

static void *in_thread(void *arg) {
    descend(DEPTH);
    return arg;
}

int main(void) {
    pthread_t t;
    descend(DEPTH);
    descend(DEPTH);
    pthread_create(&t, NULL, in_thread, NULL);
    pthread_join(t, NULL);
    return 0;
}
