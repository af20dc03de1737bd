// Browsers apply a filter to all threads at once, whatever those are in the middle of.
#include <pthread.h>
#include <signal.h>

#include "../filter.h"

static _Atomic int started, is_filtered, finished;

// Signals that the recorder had blocked at that moment must be unblocked again.
static void *work(void *seed) {
    churn(1);
    started++;
    for (unsigned path = (long)seed; !is_filtered; path += 3) walk(path, 22);
    walk_all(8);
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    REQUIRE(sigisemptyset(&mask));
    finished++;
    for (;;) pause();
}

static void sandbox(void) {
    pthread_t thread;
    for (long i = 0; i < 3; i++) pthread_create(&thread, NULL, work, (void *)i);
    while (started < 3) usleep(500);
    install(FILTER(LOAD(nr), ON(SYS_pause, ALLOW), ON(SYS_clock_nanosleep, ALLOW),
                   ON(SYS_exit_group, ALLOW),
                   BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigprocmask, 0, 3), LOAD(args[1]),
                   ON(0, ALLOW), RETURN(KILL_PROCESS)),
            SECCOMP_FILTER_FLAG_TSYNC);
    is_filtered = 1;
    while (finished < 3) usleep(500);
    _exit(0);
}

int main(void) {
    for (int i = 0; i < 20; i++) {
        pid_t child = fork();
        if (!child) sandbox();
        printf("%d ", wait_for(child));
    }
    declare("churn", 60);
    return 0;
}
