#include "preload/entry/confinement.h"

#include <limits.h>

#include "preload/entry/recording.h"
#include "preload/store/file.h"
#include "preload/system/image.h"

static void with_own_file(void (*action)(void)) {
    if (!recording_is_on() || !process_owns_caller()) return;
    lock_acquire();
    action();
    lock_release();
}

static void release_for_good(void) { file_release(true); }

void confinement_begin(void) { with_own_file(file_hold); }
void confinement_end(void) { with_own_file(file_release_if_reachable); }

// The program then finds the descriptor closed, as it would without us.
void confinement_note_close(unsigned first, unsigned last) {
    unsigned held = file_held_descriptor();
    if (UNLIKELY(held) && held >= first && held <= last) with_own_file(release_for_good);
}

// None takes more than three integers or pointers.
typedef int libc_function(long a, long b, long c);

#define DEFINE_HOOK(name, before, after)                                                           \
    EXPORTED libc_function hook_##name __asm__(#name);                                             \
    int hook_##name(long a, long b, long c) {                                                      \
        static INHERITED libc_function *next;                                                      \
        if (UNLIKELY(!next)) next = image_find_next(#name);                                        \
        before;                                                                                    \
        int result = next(a, b, c);                                                                \
        after;                                                                                     \
        return result;                                                                             \
    }

#define DEFINE_CONFINING(name) DEFINE_HOOK(name, confinement_begin(), confinement_end())
DEFINE_CONFINING(setuid)
DEFINE_CONFINING(seteuid)
DEFINE_CONFINING(setreuid)
DEFINE_CONFINING(setresuid)
DEFINE_CONFINING(setfsuid)
DEFINE_CONFINING(capset)
DEFINE_CONFINING(chroot)
DEFINE_CONFINING(pivot_root)
DEFINE_CONFINING(setns)
DEFINE_CONFINING(unshare)

#define DEFINE_CLOSING(name, last) DEFINE_HOOK(name, confinement_note_close(a, last), )
DEFINE_CLOSING(close, a)
DEFINE_CLOSING(close_range, b)
DEFINE_CLOSING(closefrom, UINT_MAX)
