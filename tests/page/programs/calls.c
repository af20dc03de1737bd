// Each function is the heaviest by a different counter, and `shared` has two callers.
#include <stdlib.h>

static void *kept;

static void shared(int count) {
    for (int i = 0; i < count; i++) free(malloc(10));
}

static void left(void) { shared(300); }

static void right(void) { shared(100); }

static void bulky(void) {
    for (int i = 0; i < 50; i++) free(malloc(20000));
}

static void tall(void) { free(malloc(90000)); }

static void leaky(void) { kept = malloc(700); }

int main(void) {
    left();
    right();
    bulky();
    tall();
    leaky();
    return 0;
}
