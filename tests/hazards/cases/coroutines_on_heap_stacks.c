// Coroutine libraries run on malloc'd stacks with a guard page, and free or reuse those stacks
// later.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "../../program.h"

enum { COROUTINES = 16, STACK = 64 * 1024, PAGE = 4096, YIELDS = 20 };
static ucontext_t scheduler, contexts[COROUTINES];
static int steps;

static void body(int id) {
    for (int i = 0; i < YIELDS; i++) {
        walk(id * YIELDS + i, 9);
        steps++;
        swapcontext(&contexts[id], &scheduler);
    }
}

static __attribute__((noipa)) void start(int id, char *block) {
    char *guard = (char *)(((uintptr_t)block + PAGE - 1) & -(uintptr_t)PAGE);
    if (mprotect(guard, PAGE, PROT_NONE)) exit(1);
    getcontext(&contexts[id]);
    contexts[id].uc_stack = (stack_t){.ss_sp = guard + PAGE, .ss_size = STACK};
    contexts[id].uc_link = &scheduler;
    makecontext(&contexts[id], (void (*)(void))body, 1, id);
}

int main(void) {
    for (int generation = 0; generation < 10; generation++) {
        char *blocks[COROUTINES];
        for (int id = 0; id < COROUTINES; id++) start(id, blocks[id] = malloc(STACK + 2 * PAGE));
        for (int i = 0; i <= YIELDS; i++)
            for (int id = 0; id < COROUTINES; id++) swapcontext(&scheduler, &contexts[id]);
        if (generation == 9) break; // the last stacks stay live, and guarded, through exit
        for (int id = 0; id < COROUTINES; id++) {
            mprotect((char *)contexts[id].uc_stack.ss_sp - PAGE, PAGE, PROT_READ | PROT_WRITE);
            free(blocks[id]);
        }
    }
    printf("steps %d\n", steps);
    return 0;
}
