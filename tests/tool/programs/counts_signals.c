// Prints its pid, then the number of SIGTERMs so far for each line that it reads. The line "stop"
// stops it first.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t seen;

static void count(int number) { seen += number == SIGTERM; }

int main(void) {
    signal(SIGTERM, count);
    dprintf(STDOUT_FILENO, "%d\n", getpid());
    for (char line[16]; fgets(line, sizeof line, stdin);) {
        if (line[0] == 's') raise(SIGTSTP);
        dprintf(STDOUT_FILENO, "%d\n", seen);
    }
    return 0;
}
