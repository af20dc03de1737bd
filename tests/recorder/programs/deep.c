// Allocates once, as many frames below main as the argument says.
#include "../../program.h"

static FRAME void descend(int frames) {
    if (frames > 1)
        descend(frames - 1);
    else
        KEEP(malloc(77));
    KEEP(&frames);
}

int main(int argc, char **argv) {
    descend(atoi(argv[argc - 1]));
    return 0;
}
