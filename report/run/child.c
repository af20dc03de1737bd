#include "report/run/child.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "preload/format.h"
#include "report/run/relay.h"

enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 };

struct signal_state {
    sigset_t mask;
    struct sigaction on_child;
};

static void restore_signals(const struct signal_state *state) {
    sigaction(SIGCHLD, &state->on_child, NULL);
    sigprocmask(SIG_SETMASK, &state->mask, NULL);
}

static _Noreturn void become_program(char **command, text_list settings, uint64_t run,
                                     int report_pipe) {
    putenv(text_format(FORMAT_RUN_VARIABLE "=%" PRIx64 ":0:%x", run, getpid()));
    VECTOR_EACH (setting, settings) putenv((char *)*setting);
    execvp(command[0], command);
    int error = errno;
    (void)!write(report_pipe, &error, sizeof error);
    _exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE);
}

// A pipe's other end sees it closed only once every copy is.
static void close_inherited(const char *kept) {
    struct stat wanted = {0}, status;
    if (kept) stat(kept, &wanted);
    DIR *list = opendir("/proc/self/fd");
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        int file = (int)strtol(entry->d_name, NULL, 10);
        if (file == STDERR_FILENO || file == dirfd(list) || fstat(file, &status) != 0) continue;
        if (status.st_ino != wanted.st_ino || status.st_dev != wanted.st_dev) close(file);
    }
    if (list) closedir(list);
}

struct child child_run(char **command, text_list settings, uint64_t run, const char *kept) {
    sigset_t signals;
    sigfillset(&signals);
    struct signal_state before;
    sigprocmask(SIG_BLOCK, &signals, &before.mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &before.on_child);
    int ends[2];
    struct child child = {.pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1};
    if (child.pid < 0) fail("cannot start a process: %s", strerror(errno));
    if (child.pid == 0) {
        restore_signals(&before);
        become_program(command, settings, run, ends[1]);
    }
    close(ends[1]);
    (void)!read(ends[0], &child.start_error, sizeof child.start_error);
    close(ends[0]);
    close_inherited(kept);
    child.wait_status = relay_until_end(child.pid);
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
