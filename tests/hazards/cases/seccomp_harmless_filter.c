// libseccomp probes the kernel, then installs a filter. One that spares us costs no recording.
// flags: -lseccomp
#include <errno.h>
#include <seccomp.h>
#include <sys/ptrace.h>

#include "../filter.h"

int main(void) {
    printf("bad filter %d\n",
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 8L) < 0 && errno == EFAULT);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_arch_add(filter, SCMP_ARCH_X86);
    seccomp_rule_add(filter, SCMP_ACT_KILL_PROCESS, SCMP_SYS(ptrace), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EDOM), SCMP_SYS(dup), 1, SCMP_A0(SCMP_CMP_EQ, 1));
    REQUIRE(seccomp_load(filter) == 0);
    walk_all(12);
    printf("refused %d\n", dup(1) < 0 && errno == EDOM);
    return 0;
}
