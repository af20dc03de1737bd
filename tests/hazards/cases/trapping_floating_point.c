// Numerical codes trap on every floating-point exception, and set their own rounding.
#include <fenv.h>

#include "../../program.h"

int main(void) {
    static void *blocks[20000];
    fesetround(FE_UPWARD);
    feenableexcept(FE_ALL_EXCEPT);
    walk_all(12);
    for (int i = 0; i < 20000; i++) blocks[i] = realloc(malloc(i % 100), i % 3000 + 1);
    KEEP(blocks);
    printf("flags %d, upward %d\n", fetestexcept(FE_ALL_EXCEPT), fegetround() == FE_UPWARD);
    return 0;
}
