// A worker forked after setuid cannot create its file.
// needs: root
#include "../../program.h"

int main(void) {
    REQUIRE(setuid(65534) == 0);
    pid_t child = fork();
    walk_all(8);
    if (!child) return 2;
    printf("child %d\n", wait_for(child));
    return 0;
}
