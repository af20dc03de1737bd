/* One buffer grows by half, by hand, through several callers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char *code;
static size_t used, cap;

__attribute__((noinline)) static void emit(int byte) {
    if (used == cap) {
        cap = cap ? cap + cap / 2 : 64;
        unsigned char *larger = malloc(cap); // expect: geometric-growth factor=1.5 severity=note
        if (!larger) exit(1);
        if (code) memcpy(larger, code, used);
        free(code);
        code = larger;
    }
    code[used++] = byte;
}

int main(void) {
    for (int i = 0; i < 500000; i++) {
        emit(1), emit(i);
        if (i % 3) emit(2), emit(i >> 8), emit(i >> 16);
    }
    printf("%zu %d\n", used, code[used / 2]);
}
