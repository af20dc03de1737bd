// A checked recorder stops at a false invariant.
#undef HEAPSHAPE_CHECKED
#define HEAPSHAPE_CHECKED 1

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "preload/state/thread.h"

#include <cmocka.h>

static int status_of_leaving(uint32_t gate) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGILL, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        thread_leave(&(struct thread){.gate = gate});
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

static void test_a_thread_cannot_leave_without_entering(void **state) {
    (void)state;
    assert_int_equal(status_of_leaving(GATE_BUSY), 0);
    assert_true(WIFSIGNALED(status_of_leaving(GATE_UNUSED)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_thread_cannot_leave_without_entering),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures;
}
