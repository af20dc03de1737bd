#include "report/profile/liveness.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <linux/magic.h>
#include <signal.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "report/base/files.h"
#include "report/base/text.h"

bool liveness_is_locked(int file) {
    struct flock lock = {.l_type = F_WRLCK};
    return fcntl(file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool is_same_boot(const struct format_header *header) {
    static char boot[sizeof header->boot];
    FILE *file = *boot ? NULL : fopen(FORMAT_BOOT_FILE, "re");
    if (file) {
        (void)!fgets(boot, sizeof boot, file);
        fclose(file);
    }
    return *boot && strncmp(boot, header->boot, sizeof boot) == 0;
}

bool liveness_is_local(const struct format_header *header) {
    static struct stat namespace;
    if (!namespace.st_ino && stat(FORMAT_PID_NAMESPACE_FILE, &namespace) != 0) return false;
    return header->pid_namespace == namespace.st_ino && is_same_boot(header);
}

bool liveness_is_gone(const struct format_header *header) {
    return liveness_is_local(header) && (pid_t)header->pid > 0 &&
           kill((pid_t)header->pid, 0) != 0 && errno == ESRCH;
}

// The directory's path differs from one container to another, so the name and address must do.
static const char *mapping_key(uint64_t address, const char *path) {
    return text_format("%" PRIx64 " %s", address, text_base_name(path));
}

static bool add_mappings(struct table *mappings, const char *maps) {
    FILE *file = fopen(maps, "re");
    if (!file) return false;
    char *line = NULL;
    size_t capacity = 0, count = 0;
    for (; getline(&line, &capacity, file) > 0; count++) {
        line[strcspn(line, "\n")] = '\0';
        if (text_has_suffix(line, FORMAT_SUFFIX))
            text_intern(mappings, mapping_key(strtoull(line, NULL, 16), line));
    }
    free(line);
    fclose(file);
    return count;
}

// Once a process's main thread has ended, only its other threads show its mappings.
static void add_process(struct table *mappings, const char *directory) {
    glob_t threads;
    if (add_mappings(mappings, text_format("%s/maps", directory))) return;
    glob(text_format("%s/task/*/maps", directory), GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc && !add_mappings(mappings, threads.gl_pathv[i]);) i++;
    globfree(&threads);
}

static bool is_mapped_anywhere(const struct format_header *header, const char *path) {
    static struct table mappings;
    static bool has_looked;
    if (!has_looked) {
        glob_t processes;
        glob("/proc/[1-9]*", GLOB_NOSORT, NULL, &processes);
        for (size_t i = 0; i < processes.gl_pathc; i++)
            add_process(&mappings, processes.gl_pathv[i]);
        globfree(&processes);
    }
    has_looked = true;
    const char *key = mapping_key(header->address, path);
    return table_find(&mappings, key, strlen(key) + 1) != NULL;
}

// As after setuid. Its pid may have gone to another process, but that is the lesser risk.
static bool is_hidden(uint32_t pid) {
    int file = open(text_format("/proc/%u/maps", pid), O_RDONLY | O_CLOEXEC);
    if (file >= 0) close(file);
    return file < 0 && errno == EACCES;
}

static bool drops_locks(const char *path) {
    struct statfs status;
    return statfs(path, &status) == 0 && status.f_type == OVERLAYFS_SUPER_MAGIC;
}

enum ending_kind liveness_find(const struct format_header *header, const char *path) {
    if (header->state & FORMAT_SEALED || liveness_is_gone(header)) return ENDING_VANISHED;
    if (is_same_boot(header) && is_mapped_anywhere(header, path)) return ENDING_RUNNING;
    if (!liveness_is_local(header))
        return is_same_boot(header) && drops_locks(path) ? ENDING_IN_DOUBT : ENDING_OUT_OF_SIGHT;
    return is_hidden(header->pid) ? ENDING_RUNNING : ENDING_VANISHED;
}
