// A privilege-separated worker allows only the calls that it makes itself, and forks.
#include "../filter.h"

int main(void) {
    churn(1000);
    declare("churn", 1000);
    install(FILTER(LOAD(nr), ON(SYS_write, ALLOW), ON(SYS_exit_group, ALLOW), ON(SYS_clone, ALLOW),
                   ON(SYS_set_robust_list, ALLOW), ON(SYS_wait4, ALLOW), RETURN(KILL_PROCESS)),
            0);
    pid_t child = fork();
    walk_all(14);
    if (!child) exit(6);
    REQUIRE(wait_for(child) == 6 && write(1, "alive\n", 6) == 6);
    return 0;
}
