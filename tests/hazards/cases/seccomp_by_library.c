// libseccomp installs its filter through syscall().
// flags: -lseccomp
#include <seccomp.h>

#include "../../program.h"

int main(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_TRAP);
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(write), 0);
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(exit_group), 0);
    REQUIRE(seccomp_load(filter) == 0);
    walk_all(12);
    return write(1, "alive\n", 6) != 6;
}
