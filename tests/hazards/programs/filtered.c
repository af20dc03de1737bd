// filtered FILE PROGRAM...: as systemd does, allows only the system calls that FILE names, and then
// starts the program. With "old-kernel" for FILE, refuses what Linux lacked before 5.14.
#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>

#include "../../program.h"

int main(int argc, char **argv) {
    REQUIRE(argc > 2);
    FILE *names = strcmp(argv[1], "old-kernel") ? fopen(argv[1], "re") : NULL;
    scmp_filter_ctx filter = seccomp_init(names ? SCMP_ACT_KILL_PROCESS : SCMP_ACT_ALLOW);
    for (char name[64]; names && fscanf(names, "%63s", name) == 1;)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name), 0);
    if (!names)
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(madvise), 1,
                         SCMP_A2(SCMP_CMP_EQ, MADV_POPULATE_WRITE));
    REQUIRE(seccomp_load(filter) == 0);
    return execvp(argv[2], argv + 2);
}
