// Each jump out of a hook costs the recorder a thread state, of which it has only so many.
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
        start_storm(give_up, 100);
    while (jumps < 400) churn(100);
    end_storm();
    puts("done");
    return 0;
}
