#include "report/run/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 };

struct signal_state {
    sigset_t mask;
    struct sigaction on_child;
};

// Job control stops and continues the whole group, the tool included.
static sigset_t relayed_signals(void) {
    sigset_t signals;
    sigfillset(&signals);
    static const int kept[] = {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT};
    for (size_t i = 0; i < LENGTH(kept); i++) sigdelset(&signals, kept[i]);
    return signals;
}

static void restore_signals(const struct signal_state *state) {
    sigaction(SIGCHLD, &state->on_child, NULL);
    sigprocmask(SIG_SETMASK, &state->mask, NULL);
}

static _Noreturn void become_program(char **command, text_list settings, int report_pipe) {
    VECTOR_EACH (setting, settings) putenv((char *)*setting);
    execvp(command[0], command);
    int error = errno;
    (void)!write(report_pipe, &error, sizeof error);
    _exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE);
}

// What the terminal sends reaches the program by itself, except a hang-up of the session's leader.
static int wait_and_relay(pid_t pid, const sigset_t *signals) {
    int status = 0;
    while (waitpid(pid, &status, WNOHANG) == 0) {
        siginfo_t info;
        int number = sigwaitinfo(signals, &info);
        if (number < 0 || number == SIGCHLD) continue;
        bool is_from_terminal = info.si_code == SI_KERNEL && number != SIGALRM &&
                                !(number == SIGHUP && getsid(0) == getpid());
        if (!is_from_terminal && info.si_pid != pid) kill(pid, number);
    }
    while (sigtimedwait(signals, NULL, &(struct timespec){0}) > 0) continue;
    return status;
}

struct child child_run(char **command, text_list settings) {
    sigset_t signals = relayed_signals();
    struct signal_state before;
    sigprocmask(SIG_BLOCK, &signals, &before.mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &before.on_child);
    int ends[2];
    struct child child = {.pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1};
    if (child.pid < 0) fail("cannot start a process: %s", strerror(errno));
    if (child.pid == 0) {
        restore_signals(&before);
        become_program(command, settings, ends[1]);
    }
    close(ends[1]);
    (void)!read(ends[0], &child.start_error, sizeof child.start_error);
    close(ends[0]);
    child.wait_status = wait_and_relay(child.pid, &signals);
    restore_signals(&before);
    return child;
}

void child_end_alike(const struct child *child) {
    if (!WIFSIGNALED(child->wait_status)) exit(WEXITSTATUS(child->wait_status));
    int number = WTERMSIG(child->wait_status);
    fflush(NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // ours must not replace the program's
    sigset_t nothing;
    sigemptyset(&nothing);
    signal(number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &nothing, NULL);
    raise(number);
    exit(EXIT_BY_SIGNAL + number);
}
