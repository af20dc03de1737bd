// The loader runs this resolver inside its lazy-binding trampoline, whose frame is based on rbx.
#include "../../program.h"

static void chosen(void) { churn(1); }

static void (*resolve(void))(void) {
    churn(10);
    return chosen;
}

void bound_lazily(void) __attribute__((ifunc("resolve")));
