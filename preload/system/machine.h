// All that is particular to x86-64.
#ifndef HEAPSHAPE_SYSTEM_MACHINE_H
#define HEAPSHAPE_SYSTEM_MACHINE_H

#include <elf.h>
#include <linux/audit.h>

#include "preload/system/compiler.h"

#define MACHINE_UNWIND_LIBRARY "libunwind-x86_64.so.8"
#define MACHINE_AUDIT_ARCHITECTURE AUDIT_ARCH_X86_64

// DWARF register numbers, which libunwind uses too.
enum { MACHINE_FP = 6, MACHINE_SP = 7, MACHINE_PC = 16, MACHINE_REGISTERS };

enum {
    MACHINE_RELOCATE_NOTHING = R_X86_64_NONE,
    MACHINE_RELOCATE_RELATIVE = R_X86_64_RELATIVE,
    MACHINE_RELOCATE_WORD = R_X86_64_64,
    MACHINE_RELOCATE_DATA = R_X86_64_GLOB_DAT,
    MACHINE_RELOCATE_CALL = R_X86_64_JUMP_SLOT,
    MACHINE_RELOCATE_TLS_MODULE = R_X86_64_DTPMOD64,
};

// What a hook's frame pointer points at. The caller's stack begins just above it.
struct hook_frame {
    uintptr_t caller_fp;
    uintptr_t return_address;
};

static_assert(sizeof(struct hook_frame) == 16, "the caller's stack pointer is `hook + 1`");

#define HOOK_FRAME() ((const struct hook_frame *)__builtin_frame_address(0))

// Follows a call that was given HOOK_FRAME(): a tail call would pop the frame first.
#define KEEP_HOOK_FRAME() __asm__ volatile("")

HOT long machine_syscall(long number, long a, long b, long c, long d, long e, long f) {
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    register long r9 __asm__("r9") = f;
    long result;
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "a"(number), "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return result;
}

// Fills in the registers that an unwinder needs to leave the calling function.
HOT void machine_capture(uintptr_t (*registers)[MACHINE_REGISTERS]) {
    __asm__ volatile("mov %%rbx, 8*3(%1); mov %%rbp, 8*6(%1); mov %%rsp, 8*7(%1)\n"
                     "mov %%r12, 8*12(%1); mov %%r13, 8*13(%1); mov %%r14, 8*14(%1)\n"
                     "mov %%r15, 8*15(%1); lea 0(%%rip), %%rax; mov %%rax, 8*16(%1)"
                     : "+m"(*registers)
                     : "r"(registers)
                     : "rax");
}

// Reads a word as a writer would. A plain read of a fresh page and the write that follows it
// would fault once each.
HOT bool machine_is_set_before_write(uint64_t *word) {
    bool is_set;
    __asm__("orq $0, %0" : "+m"(*word), "=@ccnz"(is_set));
    return is_set;
}

// Above a secondary thread's stack lie only its static TLS and then this address.
HOT uintptr_t machine_thread_pointer(void) { return (uintptr_t)__builtin_thread_pointer(); }

void machine_call_on_stack(void *argument, void (*function)(void *), void *stack_top);

#endif
