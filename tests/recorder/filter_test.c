// Which seccomp filters are judged to spare the recorder. None is installed.
#include <linux/seccomp.h>
#include <setjmp.h>
#include <stdarg.h>

#include "preload/system/filter.h"
#include "preload/system/kernel.h"

#include <cmocka.h>

#define READ(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define ON(test, value, action) BPF_JUMP(BPF_JMP | BPF_##test | BPF_K, value, 0, 1), RETURN(action)
#define STEPS(...) ((struct sock_filter[]){__VA_ARGS__})
#define SPARES(...)                                                                                \
    filter_spares_recorder(&(struct sock_fprog){LENGTH(STEPS(__VA_ARGS__)), STEPS(__VA_ARGS__)})

static void each_of_our_calls_is_needed(void **state) {
    (void)state;
#define DENY(name) assert_false(SPARES(READ(nr), ON(JEQ, SYS_##name, ERRNO), RETURN(ALLOW)));
    KERNEL_CALLS(DENY)
#define PERMIT(name) ON(JEQ, SYS_##name, ALLOW),
    assert_true(SPARES(READ(nr), KERNEL_CALLS(PERMIT) RETURN(KILL)));
}

static void known_values_take_one_branch(void **state) {
    (void)state;
    assert_true(SPARES(READ(arch), ON(JEQ, MACHINE_AUDIT_ARCHITECTURE, LOG), RETURN(KILL)));
    assert_true(SPARES(READ(nr), ON(JGE, 0x40000000, KILL), ON(JSET, 0x8000, KILL), RETURN(ALLOW)));
    assert_true(
        SPARES(READ(nr), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, 1), ON(JGT, 1, KILL), RETURN(ALLOW)));
    assert_true(SPARES(BPF_STMT(BPF_JMP | BPF_JA, 1), RETURN(KILL), RETURN(ALLOW)));
}

static void unknown_values_take_both(void **state) {
    (void)state;
    assert_false(SPARES(READ(args[0]), ON(JEQ, 12345, TRAP), RETURN(ALLOW)));
    assert_false(SPARES(READ(instruction_pointer), ON(JGT, 1, ALLOW), RETURN(KILL)));
    assert_true(SPARES(READ(args[0]), ON(JEQ, 1, LOG), RETURN(ALLOW)));
    assert_false(SPARES(READ(args[0]), BPF_STMT(BPF_RET | BPF_A, SECCOMP_RET_ALLOW)));
}

static void a_path_that_leaves_the_program_is_no_consent(void **state) {
    (void)state;
    assert_false(SPARES(READ(nr)));
    assert_false(SPARES(BPF_STMT(BPF_JMP | BPF_JA, UINT32_MAX), RETURN(ALLOW)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_our_calls_is_needed),
        cmocka_unit_test(known_values_take_one_branch),
        cmocka_unit_test(unknown_values_take_both),
        cmocka_unit_test(a_path_that_leaves_the_program_is_no_consent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
