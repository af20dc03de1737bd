// Assembly often has unwind tables that lie, and lead a walk into unmapped memory or a circle.
#include "../../program.h"

#define LIAR(name, claim)                                                                          \
    void *name(size_t size, long rbp);                                                             \
    __asm__(".text\n" #name ": .cfi_startproc; push %rbp; mov %rsi, %rbp;" claim                   \
            "; call malloc@PLT; pop %rbp; ret; .cfi_endproc")

LIAR(from_rbp, ".cfi_def_cfa %rbp, 16; .cfi_offset %rbp, -16");
LIAR(far_above, ".cfi_def_cfa_offset 0x40000000");
LIAR(in_place, ".cfi_def_cfa_offset 0");
LIAR(from_rbx, ".cfi_def_cfa %rbx, 16");
LIAR(same_return, ".cfi_def_cfa_offset 16; .cfi_same_value %rip");

int main(void) {
    void *(*liars[])(size_t, long) = {from_rbp, far_above, in_place, from_rbx, same_return};
    long cycle[2] = {(long)cycle, (long)from_rbp + 9};
    long values[] = {0, 1, -8, 0x7ffffffff000, 0x4141414141414141, (long)cycle};
    for (int i = 0; i < 300; i++) free(liars[i % 5](32, values[i % 6]));
    puts("done");
    return 0;
}
