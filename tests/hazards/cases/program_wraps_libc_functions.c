// Bash defines its own getenv, and tracing layers wrap open, write and mmap with code that
// allocates. A preloaded library that calls those names runs the program's code.
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../../program.h"

static atomic_int calls;

static void trace(void) {
    void *record = malloc(48);
    KEEP(record);
    free(record);
    calls++;
}

char *getenv(const char *name) {
    size_t n = strlen(name);
    trace();
    for (char **e = environ; e && *e; e++)
        if (!strncmp(*e, name, n) && (*e)[n] == '=') return *e + n + 1;
    return NULL;
}

int open(const char *path, int flags, ...) {
    va_list args;
    va_start(args, flags);
    int mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(args, int) : 0;
    va_end(args);
    trace();
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

ssize_t write(int fd, const void *data, size_t size) {
    trace();
    return syscall(SYS_write, fd, data, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset) {
    trace();
    return (void *)syscall(SYS_mmap, address, size, protection, flags, fd, offset);
}

int main(void) {
    for (unsigned i = 0; i < 4096; i++) walk(i, 12);
    int before = calls;
    if (write(1, "hello\n", 6) != 6) return 1;
    printf("own call seen: %d\n", calls > before);
    return 0;
}
