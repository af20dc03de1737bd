// Allocates from 2^12 stacks, then ends in the way that the argument names. "wait" first waits for
// standard input to close, and then allocates as much again.
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>

#include "../../program.h"

int main(int argc, char **argv) {
    walk_all(12);
    if (errno == ENOMEM) return 98;
#define CASE(name) if (argc > 1 && strcmp(argv[1], name) == 0)
    CASE("kill") raise(SIGKILL);
    CASE("segfault") * (volatile int *)(long)argc = 0;
    CASE("abort") abort();
    CASE("_exit") _exit(3);
    CASE("quick_exit") quick_exit(4);
    CASE("exit_group") syscall(SYS_exit_group, 5);
    CASE("exec") execl(argv[0], argv[0], (char *)NULL);
    CASE("raw_exec") syscall(SYS_execve, argv[0], (char *[]){argv[0], NULL}, environ);
    CASE("daemon") REQUIRE(daemon(1, 1) == 0);
    CASE("confine") {
        REQUIRE(chroot(".") == 0 && setuid(65534) == 0);
        make_stacks(20000);
        raise(SIGKILL);
    }
    CASE("shut_in") {
        REQUIRE(chroot(".") == 0 && setuid(65534) == 0);
        closefrom(3);
        make_stacks(20000);
    }
    CASE("wait") {
        char ignored;
        REQUIRE(write(STDOUT_FILENO, "waiting\n", 8) == 8 && read(STDIN_FILENO, &ignored, 1) == 0);
        for (unsigned path = 0; path < 1 << 12; path++) walk(path, 13);
    }
    return write(STDOUT_FILENO, "done\n", 5) != 5;
}
