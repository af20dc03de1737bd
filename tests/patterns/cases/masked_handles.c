/* Objects are reachable only through scrambled handles. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct timer { long due, period; };
static const uintptr_t KEY = 0x5bd1e9955bd1e995;

int main(void) {
    enum { N = 70000 };
    uintptr_t *handles = malloc(N * sizeof *handles);
    if (!handles) return 1;
    for (int i = 0; i < N; i++) {
        struct timer *t = malloc(sizeof *t); // expect: small-objects
        if (!t) return 1;
        *t = (struct timer){i % 1000, 1 + i % 7};
        handles[i] = (uintptr_t)t ^ KEY;
    }
    long due = 0;
    for (int i = 0; i < N; i++) due += ((struct timer *)(handles[i] ^ KEY))->due;
    printf("%ld\n", due);
}
