// Allocates through one awkward kind of frame, named by the argument. Each stack recurs, mixed with
// others that share its addresses, so that the cache is tested as well as the walk.
#include <alloca.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <stdexcept>
#include <string>

#include "../../program.h"

using Action = void(unsigned);

static FRAME void leaf(unsigned round) { walk(round, round % 4); }

// Two callers whose frames look alike but for the return address.
template <int> static FRAME void via(Action *action, unsigned round) {
    action(round);
    KEEP(action);
}

static FRAME void with_alloca(unsigned round) {
    KEEP(alloca(16 * (round % 7)));
    // The inner frame makes up the difference, so malloc is often called at the same address.
    auto inner = [](unsigned turn) FRAME {
        KEEP(alloca(16 * (6 - turn % 7)));
        leaf(turn);
    };
    inner(round);
    KEEP(&inner);
}

static FRAME void realigned(unsigned round) {
    alignas(256) char aligned[256];
    KEEP(aligned);
    KEEP(alloca(16 * (round % 23)));
    round % 3 ? leaf(round) : realigned(round + 1);
    KEEP(aligned);
}

static FRAME void huge(unsigned round) {
    char buffer[600 << 10];
    KEEP(buffer);
    round % 3 ? leaf(round) : via<0>(huge, round + 1);
    KEEP(buffer);
}

static FRAME void deep(unsigned round) { walk(round, 240 + round % 20); }

extern "C" void call_from_rbx(Action *action, unsigned round);
extern "C" void trap_at_entry();
__asm__(".text\n"
        "call_from_rbx: .cfi_startproc; push %rbx; .cfi_def_cfa_offset 16; .cfi_offset %rbx, -16\n"
        "  mov %rsp, %rbx; .cfi_def_cfa_register %rbx; and $-128, %rsp\n"
        "  mov %rdi, %rax; mov %esi, %edi; call *%rax\n"
        "  mov %rbx, %rsp; pop %rbx; .cfi_def_cfa %rsp, 8; ret; .cfi_endproc\n"
        "  nop\n"
        "trap_at_entry: .cfi_startproc; ud2; ret; .cfi_endproc");

static FRAME void unusual_register(unsigned round) { call_from_rbx(with_alloca, round); }

extern "C" void bound_lazily();
static FRAME void lazy_binding(unsigned) { bound_lazily(); }

static unsigned signal_round;

static void on_signal(int number, siginfo_t *, void *context) {
    with_alloca(signal_round);
    if (number == SIGILL) static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP] += 2;
    if (number == SIGUSR1) raise(SIGUSR2);
}

static FRAME void in_signal(unsigned round) {
    static char other_stack[256 << 10];
    stack_t stack = {other_stack, 0, sizeof other_stack};
    sigaltstack(&stack, nullptr);
    struct sigaction handling = {};
    handling.sa_sigaction = on_signal;
    handling.sa_flags = SA_SIGINFO | (round % 5 < 2 ? SA_ONSTACK : 0);
    for (int number : {SIGUSR1, SIGUSR2, SIGILL}) sigaction(number, &handling, nullptr);
    signal_round = round;
    KEEP(alloca(16 * (round % 3)));
    raise(SIGUSR1);
    trap_at_entry();
}

static jmp_buf target;

static FRAME void jump_back(unsigned round) {
    leaf(round);
    if (round % 4 == 0) longjmp(target, 1);
    via<0>(jump_back, round + 1);
    KEEP(&round);
}

static FRAME void after_longjmp(unsigned round) {
    if (!setjmp(target)) jump_back(round);
    leaf(round);
}

static FRAME void fail(unsigned round) {
    struct Guard {
        unsigned round;
        ~Guard() { leaf(round); }
    } guard{round};
    if (round % 4 == 0) throw std::runtime_error(std::string(40, 'x'));
    fail(round + 1);
}

static FRAME void in_exception(unsigned round) {
    try {
        fail(round);
    } catch (const std::exception &) {
        leaf(round);
    }
}

static ucontext_t scheduler, coroutine;

static void run_coroutine(unsigned round) {
    with_alloca(round);
    swapcontext(&coroutine, &scheduler);
    huge(1);
}

static FRAME void in_coroutine(unsigned round) {
    size_t size = (700 + 4 * (round % 3)) << 10;
    void *stack = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    getcontext(&coroutine);
    coroutine.uc_stack = {stack, 0, size};
    coroutine.uc_link = &scheduler;
    makecontext(&coroutine, reinterpret_cast<void (*)()>(run_coroutine), 1, round);
    swapcontext(&scheduler, &coroutine);
    leaf(round);
    swapcontext(&scheduler, &coroutine);
    munmap(stack, size);
}

int main(int, char **argv) {
    const struct {
        const char *name;
        Action *action;
    } kinds[] = {{"alloca", with_alloca},
                 {"realigned", realigned},
                 {"huge", huge},
                 {"deep", deep},
                 {"register", unusual_register},
                 {"lazy", lazy_binding},
                 {"signal", in_signal},
                 {"longjmp", after_longjmp},
                 {"exception", in_exception},
                 {"coroutine", in_coroutine}};
    for (auto kind : kinds) {
        if (strcmp(kind.name, argv[1]) != 0) continue;
        for (unsigned round = 0; round < 1000; round++)
            (round % 11 < 5 ? via<1> : via<2>)(kind.action, round);
        return 0;
    }
    return 1;
}
