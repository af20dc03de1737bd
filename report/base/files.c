#include "report/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "preload/format.h"
#include "report/base/text.h"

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

// By content too, since a link can give such a file any name.
static bool is_part_of_a_profile(const char *path) {
    char start[32] = "";
    struct stat status;
    int file = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                   ? files_open_regular(path, &status)
                   : -1;
    if (file >= 0) {
        (void)!read(file, start, sizeof start - 1);
        close(file);
    }
    return text_has_suffix(path, FORMAT_SUFFIX) || strcmp(text_base_name(path), FILES_NAMES) == 0 ||
           text_has_prefix(start, FORMAT_MAGIC) || text_has_prefix(start, "{\"" FILES_NAMES_KEY);
}

FILE *files_begin_output(const char *path) {
    if (!path || strcmp(path, "-") == 0) return stdout;
    if (is_part_of_a_profile(path))
        fail("will not write %s: it is a profile's own file, or named like one", path);
    FILE *out = fopen(path, "we");
    if (!out) fail("cannot write %s: %s", path, strerror(errno));
    return out;
}

void files_end_output(FILE *out, const char *path) {
    const char *name = out == stdout ? "standard output" : path;
    bool has_failed = fflush(out) != 0 || ferror(out);
    if ((out != stdout && fclose(out) != 0) || has_failed)
        fail("cannot write %s: %s", name, strerror(errno));
}
