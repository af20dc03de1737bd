// Small seccomp filters.
#ifndef TESTS_HAZARDS_FILTER_H
#define TESTS_HAZARDS_FILTER_H

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "../program.h"

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define ON(value, action) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1), RETURN(action)
#define FILTER(...)                                                                                \
    (&(struct sock_fprog){sizeof((struct sock_filter[]){__VA_ARGS__}) /                            \
                              sizeof(struct sock_filter),                                          \
                          (struct sock_filter[]){__VA_ARGS__}})

HELPER void install(const struct sock_fprog *filter, long flags) {
    REQUIRE(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    if (flags)
        REQUIRE(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, filter) == 0);
    else
        REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter) == 0);
}

#endif
