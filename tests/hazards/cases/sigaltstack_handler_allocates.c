// Crash reporters and runtimes allocate in a handler that runs on a small alternate stack.
// The signal is raised synchronously, so it never interrupts malloc.
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../../program.h"

static char *stack;
static size_t stack_size;
static volatile sig_atomic_t on_alternate;

static void handler(int signal_number) {
    char here;
    (void)signal_number;
    walk(on_alternate, 8);
    on_alternate += (uintptr_t)&here - (uintptr_t)stack < stack_size;
}

int main(void) {
    stack_size = sysconf(_SC_MINSIGSTKSZ) + 8192; // the kernel's frame, and 8 KiB for the handler
    char *region = mmap(NULL, 65536 + stack_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    stack = region + 65536;
    if (region == MAP_FAILED || mprotect(stack, stack_size, PROT_READ | PROT_WRITE)) return 1;
    if (sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = stack_size}, NULL)) return 2;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
    walk(0, 1);
    for (int i = 0; i < 256; i++) raise(SIGUSR1);
    printf("handled on the alternate stack: %d\n", on_alternate);
    return 0;
}
