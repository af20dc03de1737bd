#include "preload/entry/sandbox.h"

#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <unistd.h>

#include "preload/entry/recording.h"
#include "preload/format.h"
#include "preload/system/environment.h"
#include "preload/system/filter.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"

// libc's is variadic.
EXPORTED int prctl(int option, long a, long b, long c, long d);

// `filter` is NULL for strict mode.
static void close_unless_allowed(void *filter) {
    kernel_expect_filter();
    if (filter && filter_spares_recorder(filter)) return;
    if (environ) environment_set(SANDBOX_VARIABLE, "1");
    recording_finish(false);
    recording_stop(FORMAT_LOSS_SANDBOX);
    kernel_close();
}

static COLD void prepare_for(long filter) {
    if (kernel_is_closed()) return;
    recording_start();
    lock_call(close_unless_allowed, (void *)filter);
    if (kernel_is_closed()) kernel_drain();
}

// libseccomp probes the kernel with requests that must fail: a null filter, or flags in strict
// mode.
void sandbox_before_seccomp(unsigned operation, unsigned flags, long filter) {
    if (operation == SECCOMP_SET_MODE_STRICT && !flags && !filter) prepare_for(0);
    if (operation == SECCOMP_SET_MODE_FILTER && filter) prepare_for(filter);
}

void sandbox_before_prctl(int option, long mode, long filter) {
    if (option != PR_SET_SECCOMP) return;
    if (mode == SECCOMP_MODE_STRICT) sandbox_before_seccomp(SECCOMP_SET_MODE_STRICT, 0, 0);
    if (mode == SECCOMP_MODE_FILTER) sandbox_before_seccomp(SECCOMP_SET_MODE_FILTER, 0, filter);
}

int prctl(int option, long a, long b, long c, long d) {
    sandbox_before_prctl(option, a, b);
    return IMAGE_NEXT(prctl)(option, a, b, c, d);
}
