// Runtimes install handlers only over SIG_DFL, and event loops rely on their own mask, timers and
// signal stack.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "../../program.h"

static void report(const char *when) {
    int handlers = 0, blocked = 0, timers = 0;
    sigset_t mask;
    stack_t alternate;
    sigprocmask(SIG_SETMASK, NULL, &mask);
    for (int s = 1; s < NSIG; s++) {
        struct sigaction action;
        if (sigaction(s, NULL, &action)) continue;
        handlers += action.sa_handler != SIG_DFL;
        blocked += sigismember(&mask, s);
    }
    for (int which = ITIMER_REAL; which <= ITIMER_PROF; which++) {
        struct itimerval timer;
        getitimer(which, &timer);
        timers += timerisset(&timer.it_value) || timerisset(&timer.it_interval);
    }
    sigaltstack(NULL, &alternate);
    printf("%s: non-default %d, blocked %d, timers %d, alternate stack %d\n", when, handlers,
           blocked, timers, !(alternate.ss_flags & SS_DISABLE));
}

int main(int argc, char **argv) {
    sigset_t mask;
    sigemptyset(&mask);
    if (argc == 1) { // start again from a known state, whatever the caller left behind
        for (int which = ITIMER_REAL; which <= ITIMER_PROF; which++)
            setitimer(which, &(struct itimerval){0}, NULL);
        for (int s = 1; s < NSIG; s++) signal(s, SIG_DFL);
        sigprocmask(SIG_SETMASK, &mask, NULL);
        execl("/proc/self/exe", argv[0], "again", (char *)NULL);
        return 1;
    }
    report("at start");
    sigaddset(&mask, SIGSEGV);
    sigaddset(&mask, SIGUSR1);
    sigprocmask(SIG_BLOCK, &mask, NULL);
    for (unsigned i = 0; i < 4096; i++) walk(i, 12);
    report("after allocating");
    return 0;
}
