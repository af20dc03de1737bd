// A timer draws the line, since one call of libdw can take many seconds.
#include "report/symbols/progress.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "report/base/text.h"

#define CLEAR_LINE "\r\033[K"

static const char *volatile line;
static volatile sig_atomic_t is_shown;

static void draw(int signal_number) {
    (void)signal_number;
    const char *text = line;
    if (text && write(STDERR_FILENO, text, strlen(text)) > 0) is_shown = true;
}

void progress_begin(void) {
    if (!isatty(STDERR_FILENO)) return;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = draw, .sa_flags = SA_RESTART}, NULL);
    struct itimerval timer = {.it_value = {.tv_sec = 1}, .it_interval = {.tv_usec = 250000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

void progress_update(const char *message) {
    line = text_format(CLEAR_LINE "heapshape: %s", text_clipped(text_printable(message), 64));
}

void progress_end(void) {
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    line = is_shown ? CLEAR_LINE : NULL;
    draw(0);
    line = NULL;
    is_shown = false;
}
