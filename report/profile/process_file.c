#include "report/profile/process_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "report/base/files.h"

struct mapped_file {
    const uint8_t *bytes;
    size_t size;
    bool is_locked;
};

// A recorder holds a shared lock for as long as it has the file mapped.
static bool is_locked(int file) {
    if (flock(file, LOCK_EX | LOCK_NB) != 0) return errno == EWOULDBLOCK;
    flock(file, LOCK_UN);
    return false;
}

static bool map_file(const char *path, struct mapped_file *mapped) {
    struct stat status;
    int file = files_open_regular(path, &status);
    if (file < 0) return false;
    *mapped = (struct mapped_file){(const uint8_t *)"", MIN(status.st_size, FORMAT_MAX_FILE),
                                   is_locked(file)};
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

// Shortening a file under a recorder would crash its program, and a lock taken on another host
// may not show here.
static bool is_surely_finished(const struct mapped_file *mapped,
                               const struct format_header *header) {
    struct utsname system;
    return !mapped->is_locked && !(header->state & FORMAT_UNLOCKED) && uname(&system) == 0 &&
           strncmp(system.nodename, header->host, sizeof header->host - 1) == 0;
}

static void seal(const char *path, const struct mapped_file *mapped, const int *wait_status) {
    struct format_header header;
    memcpy(&header, mapped->bytes, sizeof header);
    if (header.state & FORMAT_SEALED || !is_surely_finished(mapped, &header)) return;
    int file = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) return;
    header.state |= FORMAT_SEALED | (wait_status ? FORMAT_WAITED : 0);
    header.wait_status = wait_status ? *wait_status : 0;
    header.checksum = recording_checksum(&header, mapped->bytes);
    if (mapped->size == header.used_bytes || ftruncate(file, header.used_bytes) == 0)
        (void)!pwrite(file, &header, sizeof header, 0);
    close(file);
}

const char *process_file_read(struct process *process, const char *path) {
    struct mapped_file mapped;
    if (!map_file(path, &mapped)) return errno == EINVAL ? "not a regular file" : strerror(errno);
    const char *problem =
        recording_parse(&process->recording, mapped.bytes, mapped.size, mapped.is_locked);
    if (!problem) seal(path, &mapped, NULL);
    unmap_file(&mapped);
    process->path = path;
    const struct format_header *header = &process->recording.header;
    if (mapped.is_locked && !(header->state & FORMAT_EXITED))
        process->ending.kind = ENDING_RUNNING;
    else if (header->state & FORMAT_WAITED)
        process->ending = ending_of_status(header->wait_status);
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

bool process_file_is_in_use(const char *path) {
    struct mapped_file mapped;
    if (!map_file(path, &mapped)) return false;
    unmap_file(&mapped);
    return mapped.is_locked;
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
