#include "report/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "report/base/fail.h"

int files_open_regular(const char *path, struct stat *status) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) return -1;
    if (fstat(file, status) == 0 && S_ISREG(status->st_mode)) return file;
    close(file);
    errno = S_ISDIR(status->st_mode) ? EISDIR : EINVAL;
    return -1;
}

uint64_t files_modified_ns(const struct stat *status) {
    return (uint64_t)status->st_mtim.tv_sec * 1000000000 + status->st_mtim.tv_nsec;
}

FILE *files_begin_output(const char *path) {
    FILE *out = !path || strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (!out) fail("cannot write %s: %s", path, strerror(errno));
    return out;
}

void files_end_output(FILE *out, const char *path) {
    const char *name = out == stdout ? "standard output" : path;
    bool has_failed = fflush(out) != 0 || ferror(out);
    if ((out != stdout && fclose(out) != 0) || has_failed)
        fail("cannot write %s: %s", name, strerror(errno));
}
