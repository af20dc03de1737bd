// A module whose thread-local block is allocated on first use.
#include "../../program.h"

static __thread int counters[1024];

int touch(void) {
    KEEP(counters);
    return counters[7] += VARIANT;
}
