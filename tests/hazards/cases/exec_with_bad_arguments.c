// A bad pointer is an error from the kernel or from libc, not a crash.
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>

#include "../../program.h"

#define TRY(call) (errno = 0, (void)(call), printf("%s: %d\n", #call, errno))

int main(void) {
    void *volatile null = NULL, *volatile wild = (void *)8;
    char *arguments[] = {"true", NULL};
    int file = open("/bin/true", O_RDONLY);
    TRY(fexecve(file, null, environ));
    TRY(fexecve(file, wild, environ));
    TRY(fexecve(file, arguments, null));
    TRY(execveat(-1, "", null, environ, AT_EMPTY_PATH));
    TRY(execve(wild, arguments, environ));
    TRY(execve("/bin/true", arguments, wild));
    TRY(errno = posix_spawn(NULL, "/bin/true", NULL, NULL, arguments, wild));
    return 0;
}
