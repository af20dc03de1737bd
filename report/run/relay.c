// A signal does not say whether it was sent to one process or to a whole group or service, and in
// the second case the program has it already. So a witness waits in the same group: a process whose
// pid nobody knows. What reaches it too is not passed on.
#include "report/run/relay.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report/base/text.h"
#include "report/run/state.h"

// A service manager signals its processes one after another.
enum { PATIENCE_NS = 30000000, STOP_CHECK_MS = 100 };

// Besides a signal's number, the tool may tell the witness one of these.
enum { TOOL_STOPS = -1, TOOL_GOES_ON = -2 };

struct witness {
    pid_t pid;
    int socket;
};

static sigset_t only(int number) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    return signals;
}

static bool is_stopped(pid_t pid) {
    char state = state_of_process(pid);
    return !state || state == 'T' || state == 't';
}

// Someone may continue or kill the program alone, which a stopped tool cannot see.
static void watch_stopped(int socket, pid_t program) {
    while (poll(&(struct pollfd){socket, POLLIN, 0}, 1, STOP_CHECK_MS) == 0)
        if (!is_stopped(program)) kill(getppid(), SIGCONT);
}

// Were it named like the tool, `pkill heapshape` would look like a signal to the group.
static void take_another_name(void) {
    prctl(PR_SET_NAME, "signal-witness");
    FILE *arguments = fopen("/proc/self/cmdline", "re");
    size_t size = 0;
    while (arguments && getc_unlocked(arguments) != EOF) size++;
    if (arguments) fclose(arguments);
    memset(program_invocation_name, 0, size);
}

static _Noreturn void bear_witness(int socket, pid_t program) {
    take_another_name();
    dup2(socket, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (int request; read(STDIN_FILENO, &request, sizeof request) == sizeof request;) {
        if (request == TOOL_STOPS) watch_stopped(STDIN_FILENO, program);
        if (request < 0) continue;
        sigset_t signals = only(request);
        bool has_it = sigtimedwait(&signals, NULL, &(struct timespec){0, PATIENCE_NS}) > 0;
        (void)!write(STDIN_FILENO, &has_it, sizeof has_it);
    }
    _exit(EXIT_SUCCESS);
}

// If there can be no witness, every signal is passed on.
static struct witness start_witness(pid_t program) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0) return (struct witness){-1, -1};
    pid_t pid = fork();
    if (pid == 0) bear_witness(ends[1], program);
    close(ends[1]);
    return (struct witness){pid, ends[0]};
}

static bool tell(struct witness witness, int request) {
    return send(witness.socket, &request, sizeof request, MSG_NOSIGNAL) == sizeof request;
}

static bool has_reached(struct witness witness, int number) {
    bool has_it = false;
    if (tell(witness, number)) (void)!read(witness.socket, &has_it, sizeof has_it);
    return has_it;
}

static void pass_on(struct witness witness, pid_t program, const siginfo_t *info) {
    if (info->si_pid == witness.pid) return;
    bool has_it = has_reached(witness, info->si_signo) && getpgid(program) == getpgrp();
    if (has_it || info->si_pid == program) return;
    if (info->si_code == SI_QUEUE)
        sigqueue(program, info->si_signo, info->si_value);
    else
        kill(program, info->si_signo);
}

// The shell takes the terminal back only when its own child stops.
static void stop_alike(struct witness witness, int number) {
    sigset_t signals = only(number);
    tell(witness, TOOL_STOPS);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    tell(witness, TOOL_GOES_ON);
}

int relay_until_end(pid_t child) {
    struct witness witness = start_witness(child);
    sigset_t signals;
    sigfillset(&signals);
    int status = 0;
    for (pid_t changed; (changed = waitpid(child, &status, WNOHANG | WUNTRACED)) >= 0;) {
        siginfo_t info;
        if (changed && !WIFSTOPPED(status)) break;
        if (changed)
            stop_alike(witness, WSTOPSIG(status));
        else if (sigwaitinfo(&signals, &info) > 0 && info.si_signo != SIGCHLD)
            pass_on(witness, child, &info);
    }
    close(witness.socket);
    if (witness.pid > 0 && kill(witness.pid, SIGKILL) == 0) waitpid(witness.pid, NULL, 0);
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0) continue;
    return status;
}
