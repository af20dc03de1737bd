// 2^17 stacks that allocate once each, over 2,000 callsites, and one rare stack that sets the peak.
#include <stdlib.h>

enum { LEVELS = 17, LEAVES = 2000 };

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

static void descend(int levels);

static void left(int levels) { descend(levels); }

static void right(int levels) { descend(levels); }

static void descend(int levels) {
    if (!levels) return leaf();
    left(levels - 1);
    right(levels - 1);
}

static void rare(void) { free(malloc(5000)); }

int main(void) {
    descend(LEVELS);
    rare();
    return 0;
}
