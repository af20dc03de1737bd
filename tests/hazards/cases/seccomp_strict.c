// Strict mode leaves only read, write and exit, and takes away the time stamp counter.
#include "../filter.h"

int main(void) {
    churn(1000);
    declare("churn", 1000);
    REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT) == 0);
    walk_all(14);
    REQUIRE(write(1, "alive\n", 6) == 6);
    return (int)syscall(SYS_exit, 3);
}
