// Profiling timers and interpreters' handlers allocate at any instruction of a hook.
#include "../storm.h"

static volatile long interruptions;

static FRAME void in_handler(void) {
    void *block = malloc(40);
    KEEP(block);
    free(realloc(block, 4000));
    interruptions++;
}

int main(void) {
    unsigned walks = 0;
    start_storm(in_handler, 50);
    for (; interruptions < 3000; walks++) walk(walks, 14);
    end_storm();
    declare("walk", walks);
    declare("in_handler", 2 * interruptions);
    puts("done");
    return 0;
}
