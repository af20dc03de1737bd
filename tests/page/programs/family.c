// Child n of 60 makes 100 n allocations, and holds n KB at its peak.
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void work(int number) {
    for (int i = 0; i < 100 * number; i++) free(malloc(1000 * number));
}

int main(void) {
    for (int number = 1; number <= 60; number++) {
        if (fork() == 0) {
            work(number);
            return 0;
        }
        wait(NULL);
    }
    return 0;
}
