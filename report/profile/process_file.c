#include "report/profile/process_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "report/base/files.h"
#include "report/profile/liveness.h"

enum { MOST_READINGS = 5, LARGEST_KEPT_HOLE = 32 << 20 };

struct mapped_file {
    const uint8_t *bytes;
    size_t size;
    bool is_locked;
};

static bool map_file(const char *path, struct mapped_file *mapped) {
    struct stat status;
    int file = files_open_regular(path, &status);
    if (file < 0) return false;
    *mapped = (struct mapped_file){(const uint8_t *)"", MIN(status.st_size, FORMAT_MAX_FILE),
                                   liveness_is_locked(file)};
    if (mapped->size) mapped->bytes = mmap(NULL, mapped->size, PROT_READ, MAP_SHARED, file, 0);
    int error = errno;
    close(file);
    errno = error;
    if (mapped->bytes == MAP_FAILED) return false;
    madvise((void *)mapped->bytes, mapped->size, MADV_RANDOM); // most of it may be a hole
    return true;
}

static void unmap_file(const struct mapped_file *mapped) {
    if (mapped->size) munmap((void *)mapped->bytes, mapped->size);
}

// A short copy takes the file's name, and whoever may still have the long one mapped keeps that.
static void shed_hole(const char *path, const struct mapped_file *mapped) {
    size_t used = ((const struct format_header *)mapped->bytes)->used_bytes;
    struct stat status;
    if (mapped->size < used + LARGEST_KEPT_HOLE || lstat(path, &status) != 0) return;
    const char *name = text_base_name(path);
    char *draft = text_format("%.*s.XXXXXX" FORMAT_SUFFIX, (int)(name - path), path);
    int file = mkostemps(draft, strlen(FORMAT_SUFFIX), O_CLOEXEC);
    if (file < 0) return;
    bool is_whole = write(file, mapped->bytes, used) == (ssize_t)used &&
                    fchown(file, status.st_uid, status.st_gid) == 0 &&
                    fchmod(file, status.st_mode & ACCESSPERMS) == 0 && fsync(file) == 0;
    if (close(file) != 0 || !is_whole || rename(draft, path) != 0) unlink(draft);
}

// Only for a process that is known to be gone. Even so the file is not truncated: were that ever
// wrong, it would kill the program. One write changes all that changes, so that other readers see
// the file either way.
static void seal(const char *path, const struct mapped_file *mapped, const int *wait_status) {
    struct format_header before, header;
    header = *(struct format_header *)memcpy(&before, mapped->bytes, sizeof before);
    header.state |= FORMAT_SEALED | (wait_status ? FORMAT_WAITED : 0);
    if (wait_status) header.wait_status = *wait_status;
    if (header.state == before.state) return;
    int file = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) return;
    header.checksum = recording_checksum(&header, mapped->bytes);
    size_t start = offsetof(struct format_header, checksum),
           end = offsetof(struct format_header, pid);
    if (memcmp(&before, mapped->bytes, sizeof before) == 0)
        (void)!pwrite(file, (char *)&header + start, end - start, (off_t)start);
    close(file);
    shed_hole(path, mapped);
}

// A forked child that has no file of its own keeps its parent's header mapped, and locked.
static bool may_change(const struct mapped_file *mapped) {
    if (recording_check_header(mapped->bytes, mapped->size)) return false;
    const struct format_header *header = (const struct format_header *)mapped->bytes;
    if (header->state & FORMAT_SEALED) return false;
    return mapped->is_locked || (liveness_is_local(header) ? !liveness_is_gone(header)
                                                           : !(header->state & FORMAT_EXITED));
}

static bool has_called_exec(const struct recording *recording) {
    VECTOR_EACH (launch, recording->launches)
        if (launch->pid == recording->header.pid) return true;
    return false;
}

static struct ending find_ending(const struct process *process, bool is_locked) {
    const struct format_header *header = &process->recording.header;
    if (header->state & FORMAT_WAITED) return ending_of_status(header->wait_status);
    if (header->state & FORMAT_EXITED || has_called_exec(&process->recording))
        return (struct ending){.kind = ENDING_NORMAL};
    enum ending_kind kind = is_locked ? ENDING_RUNNING : liveness_find(header, process->path);
    // A recorder that has stopped does not see the exit.
    bool has_stopped = header->losses & (FORMAT_LOSS_SANDBOX | FORMAT_LOSS_SANITIZER);
    return (struct ending){.kind = has_stopped && kind != ENDING_RUNNING ? ENDING_NORMAL : kind};
}

static const char *read_mapped(struct process *process, const struct mapped_file *mapped) {
    const char *problem =
        recording_parse(&process->recording, mapped->bytes, mapped->size, may_change(mapped));
    if (problem) return problem;
    process->ending = find_ending(process, mapped->is_locked);
    if (!mapped->is_locked && liveness_is_gone(&process->recording.header))
        seal(process->path, mapped, NULL);
    return NULL;
}

// A file that seems bad is read again, since it may have grown or been sealed meanwhile.
const char *process_file_read(struct process *process, const char *path) {
    process->path = path;
    const char *problem = NULL;
    for (size_t reading = 0, size = SIZE_MAX; reading < MOST_READINGS; reading++) {
        struct mapped_file mapped;
        if (!map_file(path, &mapped))
            return errno == EINVAL ? "not a regular file" : strerror(errno);
        problem = read_mapped(process, &mapped);
        unmap_file(&mapped);
        if (!problem || mapped.size == size) break;
        size = mapped.size;
    }
    return problem;
}

bool process_file_read_header(const char *path, struct format_header *header) {
    struct mapped_file mapped;
    if (!map_file(path, &mapped)) return false;
    bool is_valid = !recording_check_header(mapped.bytes, mapped.size);
    if (is_valid) memcpy(header, mapped.bytes, sizeof *header);
    unmap_file(&mapped);
    return is_valid;
}

bool process_file_is_ours(const char *path) {
    struct mapped_file mapped;
    if (!map_file(path, &mapped)) return false;
    bool is_ours = memcmp(mapped.bytes, FORMAT_MAGIC, MIN(mapped.size, strlen(FORMAT_MAGIC))) == 0;
    unmap_file(&mapped);
    return is_ours;
}

void process_file_store_status(const char *path, int wait_status) {
    struct mapped_file mapped;
    if (!map_file(path, &mapped)) return;
    if (!recording_check_header(mapped.bytes, mapped.size)) seal(path, &mapped, &wait_status);
    unmap_file(&mapped);
}
