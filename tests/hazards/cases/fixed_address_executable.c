// In a program that is not position-independent, the address of malloc is a stub of its own.
// flags: -no-pie -fno-pic
#include "../../program.h"

int main(void) {
    void *(*volatile allocate)(size_t) = malloc;
    void (*volatile release)(void *) = free;
    for (int i = 0; i < 100; i++) release(allocate(10));
    walk_all(8);
    puts("done");
    return 0;
}
