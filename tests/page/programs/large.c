// 2^17 stacks that allocate once each, over 2,000 callsites, and one rare stack that sets the peak.
#include <stdlib.h>

enum { LEAVES = 2000 };

#define CALL (turn == __COUNTER__ ? free(malloc(8)) : (void)0)
#define CALLS_5 (CALL, CALL, CALL, CALL, CALL)
#define CALLS_25 (CALLS_5, CALLS_5, CALLS_5, CALLS_5, CALLS_5)
#define CALLS_125 (CALLS_25, CALLS_25, CALLS_25, CALLS_25, CALLS_25)
#define CALLS_500 (CALLS_125, CALLS_125, CALLS_125, CALLS_125)

// Built without line information, each call is a callsite.
static void leaf(void) {
    static unsigned turn;
    turn = (turn + 1) % LEAVES;
    CALLS_500, CALLS_500, CALLS_500, CALLS_500;
}

// Not by recursion, which the recorder would fold.
#define LEVEL(name, next)                                                                          \
    static void left_##name(void) { next(); }                                                      \
    static void right_##name(void) { next(); }                                                     \
    static void name(void) { left_##name(), right_##name(); }
#define FOUR_LEVELS(name, next)                                                                    \
    LEVEL(name##_3, next) LEVEL(name##_2, name##_3) LEVEL(name##_1, name##_2) LEVEL(name, name##_1)
FOUR_LEVELS(fourth, leaf)
FOUR_LEVELS(third, fourth)
FOUR_LEVELS(second, third)
FOUR_LEVELS(first, second)
LEVEL(descend, first)

static void rare(void) { free(malloc(5000)); }

int main(void) {
    descend();
    rare();
    return 0;
}
