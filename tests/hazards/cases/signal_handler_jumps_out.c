// Shells and interpreters leave an interrupted computation by siglongjmp.
#include <setjmp.h>

#include "../storm.h"

static sigjmp_buf prompt;
static volatile int jumps;

static void give_up(void) { siglongjmp(prompt, 1); }

int main(void) {
    churn(1);
    if (sigsetjmp(prompt, 1))
        jumps++;
    else
        start_storm(give_up, 200);
    for (unsigned i = 0; jumps < 40; i++) walk(i * jumps, 12);
    end_storm();
    churn(1000);
    pid_t child = fork();
    if (!child) {
        walk_all(8);
        _exit(0);
    }
    declare("churn", 1001);
    printf("child %d\n", wait_for(child));
    return 0;
}
