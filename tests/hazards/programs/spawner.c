// spawner KEEP|CLEAR PROGRAM: starts the program by pidfd_spawn, with or without the environment.
// With -DLIBRARY this is that function, for a glibc that is too old to have it.
#include <spawn.h>
#include <string.h>
#include <sys/syscall.h>

#include "../../program.h"

__attribute__((weak)) __typeof__(posix_spawn) pidfd_spawn;

#ifdef LIBRARY
// Like glibc's own, it passes no hook on the way.
int pidfd_spawn(int *child, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const arguments[],
                char *const environment[]) {
    long call = SYS_execve;
    pid_t pid = vfork();
    if (!pid)
        __asm__ volatile("syscall"
                         : "+a"(call)
                         : "D"(path), "S"(arguments), "d"(environment)
                         : "rcx", "r11", "memory");
    *child = (int)syscall(SYS_pidfd_open, pid, 0);
    return 0;
}
#else
int main(int argc, char **argv) {
    int child;
    if (!pidfd_spawn) return puts("absent") < 0;
    REQUIRE(argc == 3 && pidfd_spawn(&child, argv[2], NULL, NULL, argv + 2,
                                     strcmp(argv[1], "KEEP") ? argv + 3 : environ) == 0);
    wait(NULL);
    return 0;
}
#endif
