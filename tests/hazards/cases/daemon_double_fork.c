// Daemons fork twice, leave their session and directory, and outlive the process that was started.
#include <fcntl.h>

#include "../../program.h"

int main(void) {
    churn(100);
    if (fork()) return 0;
    setsid();
    REQUIRE(daemon(0, 1) == 0);
    closefrom(3);
    walk_all(10);
    printf("first descriptor %d\n", open("/dev/null", O_RDONLY));
    return 0;
}
