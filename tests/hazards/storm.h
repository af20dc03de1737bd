// Interrupts a program many thousands of times a second. Its handler acts only when libc was not
// running: natively that is safe, and under the recorder it means the middle of a hook.
#ifndef TESTS_HAZARDS_STORM_H
#define TESTS_HAZARDS_STORM_H

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>

#include "../program.h"

static struct dl_find_object libc;
static void (*storm_action)(void);

static void on_alarm(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)info;
    void *pc = (void *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    if (pc < libc.dlfo_map_start || pc >= libc.dlfo_map_end) storm_action();
}

static void start_storm(void (*action)(void), long microseconds) {
    REQUIRE(_dl_find_object((void *)gnu_get_libc_version(), &libc) == 0);
    storm_action = action;
    struct sigaction handling = {.sa_sigaction = on_alarm, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(SIGALRM, &handling, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

static void end_storm(void) { signal(SIGALRM, SIG_IGN); }

#endif
