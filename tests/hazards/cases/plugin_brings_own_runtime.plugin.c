// Defines operator new, and calls it through the loader.
#include <stdlib.h>

static int calls;

void *operator_new(size_t size) __asm__("_Znwm");
void *operator_new(size_t size) {
    calls++;
    return malloc(size);
}

int use_new(void) {
    free(operator_new(VARIANT));
    return calls;
}
