// JIT compilers call compiled helpers that allocate, from code that they unmap and write anew.
#include <string.h>
#include <sys/mman.h>

#include "../../program.h"

static FRAME void helper(void) { walk_all(3); }

int main(void) {
    for (int round = 0; round < 100; round++) {
        unsigned char frame = 8 + 16 * (round % 8);
        // sub $frame, %rsp; call *%rdi; add $frame, %rsp; ret
        unsigned char stub[] = {0x48, 0x83, 0xec, frame, 0xff, 0xd7, 0x48, 0x83, 0xc4, frame, 0xc3};
        void *code = mmap(NULL, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        REQUIRE(mprotect(memcpy(code, stub, sizeof stub), 4096, PROT_EXEC) == 0);
        ((void (*)(void (*)(void)))code)(helper);
        munmap(code, 4096);
    }
    declare("walk", 800);
    puts("done");
    return 0;
}
