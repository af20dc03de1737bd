// Real-time programs and key stores lock all their memory, then fork helpers.
#include <sys/mman.h>

#include "../../program.h"

int main(void) {
    REQUIRE(mlockall(MCL_CURRENT | MCL_FUTURE) == 0);
    walk_all(13);
    pid_t child = fork();
    walk_all(10);
    if (!child) return 0;
    printf("child %d\n", wait_for(child));
    return 0;
}
