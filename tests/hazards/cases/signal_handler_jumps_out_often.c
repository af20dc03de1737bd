// Each jump out of a hook costs the recorder a thread state, of which it has only so many. Here
// realloc faults on the block's header, before glibc has changed anything.
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>

#include "../../program.h"

static sigjmp_buf prompt;
static volatile int jumps;

static void give_up(int number) { siglongjmp(prompt, number); }

int main(void) {
    void *block = malloc(1 << 20);
    REQUIRE(mprotect((void *)((uintptr_t)block & -4096), 4096, PROT_NONE) == 0);
    signal(SIGSEGV, give_up);
    if (sigsetjmp(prompt, 1)) jumps++;
    if (jumps < 100) KEEP(realloc(block, 2 << 20));
    churn(100);
    printf("jumps %d\n", jumps);
    return 0;
}
