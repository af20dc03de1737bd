#include "report/run/program.h"

#include <gelf.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "report/base/files.h"
#include "report/symbols/binary.h"

static bool is_executable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static const char *find_in_path(const char *name) {
    if (strchr(name, '/')) return is_executable(name) ? name : NULL;
    char *directories = text_format("%s", getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin");
    for (const char *directory; (directory = strsep(&directories, ":"));) {
        const char *path = text_format("%s/%s", *directory ? directory : ".", name);
        if (is_executable(path)) return path;
    }
    return NULL;
}

bool program_exists(const char *name) { return find_in_path(name) != NULL; }

static bool has_interpreter(Elf *elf) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP) return true;
    return false;
}

static const char *elf_obstacle(Elf *elf) {
    if (elf_kind(elf) != ELF_K_ELF) return NULL;
    if (gelf_getclass(elf) != ELFCLASS64) return "is a 32-bit program. Build it for x86-64.";
    if (has_interpreter(elf)) return NULL;
    if (binary_section(elf, ".go.buildinfo"))
        return "is a static Go program, whose heap does not use malloc. Use runtime/pprof.";
    return "is statically linked, so no library can be preloaded into it. Link it without -static.";
}

static bool gains_privileges(const char *path, const struct stat *status) {
    return (status->st_mode & S_ISUID && status->st_uid != getuid()) ||
           (status->st_mode & S_ISGID && status->st_gid != getgid()) ||
           (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0);
}

const char *program_obstacle(const char *name) {
    const char *path = find_in_path(name);
    if (!path) return NULL;
    struct stat status;
    if (stat(path, &status) == 0 && gains_privileges(path, &status))
        return "is setuid, setgid or has capabilities, so the loader ignores LD_PRELOAD. Profile a "
               "plain copy of it.";
    int file = files_open_regular(path, &status);
    if (file < 0) return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    const char *obstacle = elf_obstacle(elf);
    elf_end(elf);
    close(file);
    return obstacle;
}
