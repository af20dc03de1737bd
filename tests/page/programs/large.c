// 2^17 stacks that allocate once each, over 2,000 callsites, and one rare stack that sets the peak.
#include <stdlib.h>

enum { LEVELS = 17, LEAVES = 2000 };

#define CASE(n)                                                                                    \
    case n:                                                                                        \
        free(malloc(8));                                                                           \
        break;
#define TEN(n)                                                                                     \
    CASE(n##0)                                                                                     \
    CASE(n##1) CASE(n##2) CASE(n##3) CASE(n##4) CASE(n##5) CASE(n##6) CASE(n##7) CASE(n##8)        \
        CASE(n##9)
#define HUNDRED(n)                                                                                 \
    TEN(n##0)                                                                                      \
    TEN(n##1) TEN(n##2) TEN(n##3) TEN(n##4) TEN(n##5) TEN(n##6) TEN(n##7) TEN(n##8) TEN(n##9)
#define THOUSAND(n)                                                                                \
    HUNDRED(n##0)                                                                                  \
    HUNDRED(n##1) HUNDRED(n##2) HUNDRED(n##3) HUNDRED(n##4) HUNDRED(n##5) HUNDRED(n##6)            \
        HUNDRED(n##7) HUNDRED(n##8) HUNDRED(n##9)

// Built without line information, each call is a callsite.
static void leaf(void) {
    static unsigned turn;
    switch (1000 + turn++ % LEAVES) { THOUSAND(1) THOUSAND(2) }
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
