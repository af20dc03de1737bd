// libc's `syscall`, by which programs make the calls that the other hooks would see.
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload/entry/confinement.h"
#include "preload/entry/launch.h"
#include "preload/entry/recording.h"
#include "preload/entry/sandbox.h"
#include "preload/system/image.h"

// libc's is variadic. With fixed arguments ours can end in a jump, which a raw vfork needs.
EXPORTED long hook_syscall(long number, long a, long b, long c, long d, long e,
                           long f) __asm__("syscall");

static INHERITED __typeof__(syscall) *next_syscall;

static COLD long confine(long number, long a, long b, long c) {
    confinement_begin();
    long result = next_syscall(number, a, b, c);
    confinement_end();
    return result;
}

static COLD long execute(long number, long a, long b, long c, long d, long e) {
    struct format_launch *launch = launch_begin_exec((const char *)(number == SYS_execve ? a : b));
    long result = next_syscall(number, a, b, c, d, e);
    launch_end(launch, 0);
    return result;
}

long hook_syscall(long number, long a, long b, long c, long d, long e, long f) {
    if (UNLIKELY(!next_syscall)) next_syscall = IMAGE_NEXT(syscall);
    switch (number) {
    case SYS_setuid:
    case SYS_setreuid:
    case SYS_setresuid:
    case SYS_setfsuid:
    case SYS_capset:
    case SYS_chroot:
    case SYS_pivot_root:
    case SYS_setns:
    case SYS_unshare:
    case SYS_landlock_restrict_self: return confine(number, a, b, c);
    case SYS_execve:
    case SYS_execveat: return execute(number, a, b, c, d, e);
    case SYS_mlockall: return mlockall((int)a);
    case SYS_close: confinement_note_close(a, a); break;
    case SYS_close_range: confinement_note_close(a, b); break;
    case SYS_exit_group: recording_finish(true); break;
    case SYS_seccomp: sandbox_before_seccomp(a, b, c); break;
    case SYS_prctl: sandbox_before_prctl((int)a, b, c); break;
    default: break;
    }
    return next_syscall(number, a, b, c, d, e, f);
}
