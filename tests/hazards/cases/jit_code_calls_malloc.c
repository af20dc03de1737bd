// JIT compilers call malloc from generated code that has no unwind tables and uses rbp as a data
// register.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// void *stub(size_t size, uintptr_t rbp, void *(*allocate)(size_t))
static const unsigned char stub[] = {
    0x55,             // push %rbp
    0x48, 0x89, 0xf5, // mov  %rsi, %rbp
    0xff, 0xd2,       // call *%rdx
    0x5d,             // pop  %rbp
    0xc3,             // ret
};

int main(void) {
    enum { PAGE = 4096, SITES = 64 };
    char *code = mmap(NULL, 3 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED) return 1;
    // The last stub ends exactly at an unreadable page.
    char *first = code + PAGE - SITES * sizeof stub;
    for (int i = 0; i < SITES; i++) memcpy(first + i * sizeof stub, stub, sizeof stub);
    if (mprotect(code, PAGE, PROT_READ | PROT_EXEC) || mprotect(code + PAGE, PAGE, PROT_NONE))
        return 2;
    munmap(code + 2 * PAGE, PAGE);

    uintptr_t cycle[2] = {(uintptr_t)cycle, (uintptr_t)first + 6};
    uintptr_t junk[2] = {0x1234, 0x5678};
    uintptr_t values[] = {(uintptr_t)junk,
                          (uintptr_t)cycle,
                          0,
                          1,
                          0x10000,
                          0x4141414141414141,
                          -8,
                          (uintptr_t)code + PAGE,
                          (uintptr_t)code + PAGE - 4,
                          (uintptr_t)code + 2 * PAGE};
    int allocated = 0;
    for (int round = 0; round < 10; round++) // every site sees every value, in a different order
        for (int i = 0; i < SITES; i++) {
            void *(*call)(size_t, uintptr_t, void *(*)(size_t)) = (void *)(first + i * sizeof stub);
            void *p = call(32, values[(round + i) % 10], malloc);
            allocated += p != NULL;
            free(p);
        }
    printf("allocated %d\n", allocated);
    return 0;
}
