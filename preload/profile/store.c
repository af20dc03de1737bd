#include "preload/profile/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "preload/system/kernel.h"
#include "preload/system/lock.h"
#include "preload/system/text.h"

// The file is mapped in segments that never move, since threads write to them without the lock.
enum { FIRST_SEGMENT = 256 << 10, LARGEST_SEGMENT = 16 << 20, MAX_SEGMENTS = 96 };
enum { LARGEST_RESERVATION = 256 << 10 };

struct segment {
    char *memory;
    size_t offset;
    size_t size;
};

struct store_page store_pages[FORMAT_MAX_FILE / FORMAT_PAGE];
INHERITED struct format_header *store_header;

// used_bytes <= reserved <= length, and reserved lies within the last segment.
static struct {
    size_t length;
    size_t reserved;
    bool is_shielded;
    struct stat identity;
    size_t segment_count;
    struct segment segments[MAX_SEGMENTS];
    struct text path;
} file;

// Growing a file past RLIMIT_FSIZE would raise SIGXFSZ.
static size_t allowed_length(void) {
    struct rlimit limit = {0};
    KERNEL(prlimit64, 0, RLIMIT_FSIZE, NULL, &limit);
    return round_down(least(limit.rlim_cur, FORMAT_MAX_FILE), FORMAT_PAGE);
}

// A pid comes round again after exec, and on other hosts.
static long open_new_file(const char *directory, uint32_t pid) {
    long descriptor = -EEXIST;
    for (unsigned attempt = 1; descriptor == -EEXIST; attempt++) {
        text_set(&file.path, directory);
        text_add(&file.path, "/");
        text_add_number(&file.path, pid, 10);
        text_add(&file.path, ".");
        text_add_number(&file.path, attempt, 10);
        text_add(&file.path, FORMAT_SUFFIX);
        if (file.path.is_cut) return -ENAMETOOLONG;
        descriptor = KERNEL(openat, AT_FDCWD, file.path.characters,
                            O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    }
    return descriptor;
}

// The file takes its full length now, as a hole: after setuid or chroot it cannot be opened again.
// The flock lasts as long as the mapping, and so tells the tool whether this process still runs.
static long map_new_file(long descriptor, struct format_header header) {
    if (KERNEL(flock, descriptor, LOCK_SH | LOCK_NB) < 0) header.state |= FORMAT_UNLOCKED;
    header.used_bytes = FORMAT_PAGE;
    long result = KERNEL(write, descriptor, &header, sizeof header);
    if (result != sizeof header) return result < 0 ? result : -ENOSPC;
    if ((result = KERNEL(ftruncate, descriptor, file.length)) < 0) return result;
    KERNEL(fstat, descriptor, &file.identity);
    return KERNEL(mmap, NULL, FIRST_SEGMENT, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
}

long store_create(const char *directory, const struct format_header *header) {
    file.length = allowed_length();
    if (!file.length) return -EFBIG;
    long descriptor = open_new_file(directory, header->pid);
    if (descriptor < 0) return descriptor;
    long address = map_new_file(descriptor, *header);
    KERNEL(close, descriptor);
    if (address < 0) {
        KERNEL(unlinkat, AT_FDCWD, file.path.characters, 0);
        return address;
    }
    KERNEL(madvise, address, FIRST_SEGMENT, MADV_RANDOM); // no use reading ahead in a hole
    if (store_header) KERNEL(munmap, store_header, FORMAT_PAGE);
    store_header = kernel_address(address);
    file.segments[file.segment_count++] = (struct segment){(char *)store_header, 0, FIRST_SEGMENT};
    file.reserved = FORMAT_PAGE;
    fork_guard.may_add_chunks = true;
    return 0;
}

// Acts only on the very file that we created, whatever has since taken its name.
static long set_length(size_t length) {
    long descriptor = KERNEL(openat, AT_FDCWD, file.path.characters,
                             O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) return descriptor;
    struct stat now = {0};
    KERNEL(fstat, descriptor, &now);
    bool is_ours = now.st_dev == file.identity.st_dev && now.st_ino == file.identity.st_ino;
    long result = is_ours ? KERNEL(ftruncate, descriptor, length) : -ENOENT;
    KERNEL(close, descriptor);
    if (result == 0) file.length = length;
    return result;
}

static bool lengthen(size_t needed) {
    if (needed <= file.length) return true;
    size_t length = least(round_up(needed + needed / 4, FORMAT_PAGE), allowed_length());
    return length >= needed && set_length(length) == 0;
}

// With an old size of 0, mremap maps the same file again from the given page on.
static struct segment *segment_for(size_t offset, size_t size) {
    struct segment *last = &file.segments[file.segment_count - 1];
    if (offset + size <= last->offset + last->size) return last;
    if (file.segment_count == MAX_SEGMENTS) return NULL;
    struct segment next = {.offset = offset - FORMAT_PAGE};
    next.size = most(least(2 * last->size, LARGEST_SEGMENT), size + FORMAT_PAGE);
    next.memory = kernel_address(
        KERNEL(mremap, last->memory + (next.offset - last->offset), 0, next.size, MREMAP_MAYMOVE));
    if (!next.memory) return NULL;
    last[1] = next;
    PUBLISH(file.segment_count, file.segment_count + 1);
    return last + 1;
}

// On a full disk, touching a page of the hole raises SIGBUS; this call fails instead.
static bool reserve(const struct segment *segment, size_t needed) {
    if (needed <= file.reserved) return true;
    size_t ahead = round_down(least(needed / 8, LARGEST_RESERVATION), FORMAT_PAGE);
    size_t end = least(needed + ahead, least(file.length, segment->offset + segment->size));
    if (KERNEL(madvise, segment->memory + (file.reserved - segment->offset), end - file.reserved,
               MADV_POPULATE_WRITE) < 0)
        return false;
    file.reserved = end;
    return true;
}

static format_id refuse(enum format_loss loss) {
    store_mark_loss(loss);
    store_close();
    return 0;
}

static format_id append_chunk(struct format_chunk chunk) {
    size_t offset = store_header->used_bytes, end = offset + chunk.size;
    if (!lengthen(end)) return refuse(FORMAT_LOSS_FILE_LIMIT);
    const struct segment *segment = segment_for(offset, chunk.size);
    if (!segment) return refuse(FORMAT_LOSS_MEMORY);
    if (!reserve(segment, end)) return refuse(FORMAT_LOSS_DISK);
    for (size_t page = offset; page < end; page += FORMAT_PAGE)
        store_pages[page / FORMAT_PAGE].memory = segment->memory + (page - segment->offset);
    *(struct format_chunk *)store_record(offset) = chunk;
    PUBLISH(store_header->used_bytes, end);
    return offset;
}

format_id store_add_chunk(enum format_type type, uint32_t record_size, size_t size) {
    if (store_is_full()) return 0;
    struct format_chunk chunk = {.type = type, .record_size = record_size};
    chunk.size = round_up(sizeof chunk + size, FORMAT_PAGE);
    lock_acquire();
    format_id id = store_is_full() ? 0 : append_chunk(chunk);
    lock_release();
    return id;
}

bool store_is_full(void) { return !LOAD(fork_guard.may_add_chunks); }

void store_close(void) { PUBLISH(fork_guard.may_add_chunks, false); }

void store_mark_loss(enum format_loss loss) {
    if (store_header) ATOMIC_OR(store_header->losses, loss);
}

long store_trim(void) {
    lock_acquire();
    long result = set_length(file.reserved);
    lock_release();
    return result;
}

static void make_private(char *memory, size_t size) {
    char *copy = size ? kernel_map(size) : NULL;
    if (copy)
        KERNEL(mremap, memcpy(copy, memory, size), size, size, MREMAP_MAYMOVE | MREMAP_FIXED,
               memory);
}

void store_shield_parent(void) {
    lock_acquire();
    for (size_t i = 0; !file.is_shielded && i < file.segment_count; i++) {
        struct segment segment = file.segments[i];
        size_t kept = i == 0 ? FORMAT_PAGE : 0;
        make_private(segment.memory + kept,
                     least(segment.size, file.reserved - segment.offset) - kept);
    }
    file.is_shielded = true;
    lock_release();
}

void store_leave_parent(void) {
    for (size_t i = 0; i < file.segment_count; i++) {
        size_t kept = i == 0 ? FORMAT_PAGE : 0;
        KERNEL(munmap, file.segments[i].memory + kept, file.segments[i].size - kept);
    }
}
