#include "preload/store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "preload/system/kernel.h"
#include "preload/system/text.h"

enum { LEAST_ROOM = 128 << 10, MOST_ROOM = 16 << 20 };

// Far from the numbers that a program gets, yet low enough to keep the kernel's table small.
enum { HELD_DESCRIPTOR = 1023 };

static struct {
    size_t length;
    int held;
    struct file_identity identity;
    struct text path;
} file;

static size_t soft_limit(int resource) {
    struct rlimit limit = {0};
    KERNEL(prlimit64, 0, resource, NULL, &limit);
    return limit.rlim_cur;
}

// Growing a file past RLIMIT_FSIZE would raise SIGXFSZ.
static size_t length_for(size_t needed) {
    size_t wanted = needed + least(most(needed / 2, LEAST_ROOM), MOST_ROOM);
    return round_down(least(wanted, least(soft_limit(RLIMIT_FSIZE), FORMAT_MAX_FILE)), FORMAT_PAGE);
}

static void set_name(struct text *path, const char *directory, const char *prefix, uint32_t pid,
                     unsigned number) {
    text_set(path, directory);
    text_add(path, prefix);
    text_add_number(path, pid, 10);
    text_add(path, ".");
    text_add_number(path, number, 10);
    text_add(path, FORMAT_SUFFIX);
}

static bool is_name_taken(void) { return kernel_identify(AT_FDCWD, file.path.characters).inode; }

// A file is hidden until it has a header, since its process may be killed at any moment. Only the
// owner of a hidden name can take the plain one. A pid comes round again after exec, and on other
// hosts.
static long open_draft(const char *directory, uint32_t pid, struct text *draft) {
    for (unsigned number = 1;; number++) {
        set_name(&file.path, directory, "/", pid, number);
        set_name(draft, directory, "/.", pid, number);
        if (draft->is_cut) return -ENAMETOOLONG;
        if (is_name_taken()) continue;
        long descriptor = KERNEL(openat, AT_FDCWD, draft->characters,
                                 O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (descriptor == -EEXIST) continue;
        if (descriptor < 0 || !is_name_taken()) return descriptor;
        KERNEL(close, descriptor);
        KERNEL(unlinkat, AT_FDCWD, draft->characters, 0);
    }
}

// On btrfs, a page that was written back would need new space at its next write, and a full disk
// would then be a SIGBUS. Other file systems refuse the flag.
static void forbid_copy_on_write(long descriptor) {
    int flags = 0;
    if (KERNEL(ioctl, descriptor, FS_IOC_GETFLAGS, &flags) < 0) return;
    flags = (flags & ~FS_COMPR_FL) | FS_NOCOW_FL;
    KERNEL(ioctl, descriptor, FS_IOC_SETFLAGS, &flags);
}

// On most file systems the lock lasts as long as the mapping, and so shows readers in other
// containers and on other hosts that this process runs.
static long fill_and_map(long descriptor, const struct format_header *header, size_t size) {
    forbid_copy_on_write(descriptor);
    KERNEL(fcntl, descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK});
    long result = KERNEL(write, descriptor, header, sizeof *header);
    if (result != sizeof *header) return result < 0 ? result : -ENOSPC;
    if ((result = KERNEL(ftruncate, descriptor, file.length)) < 0) return result;
    file.identity = kernel_identify(descriptor, "");
    return KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
}

long file_create(const char *directory, const struct format_header *header, size_t size) {
    if (!(file.length = length_for(0))) return -EFBIG;
    struct text draft;
    long descriptor = open_draft(directory, header->pid, &draft);
    if (descriptor < 0) return descriptor;
    long address = fill_and_map(descriptor, header, size);
    KERNEL(close, descriptor);
    long result = address;
    if (address >= 0) {
        ((struct format_header *)address)->address = address;
        result = KERNEL(renameat, AT_FDCWD, draft.characters, AT_FDCWD, file.path.characters);
        if (result == 0) return address;
        KERNEL(munmap, address, size);
    }
    KERNEL(unlinkat, AT_FDCWD, draft.characters, 0);
    return result;
}

size_t file_length(void) { return file.length; }

// Opens only the very file that we created, whatever has since taken its name.
static long reopen(void) {
    long descriptor = KERNEL(openat, AT_FDCWD, file.path.characters,
                             O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0 || kernel_is_file(file.identity, descriptor, "")) return descriptor;
    KERNEL(close, descriptor);
    return -ENOENT;
}

static bool is_held(void) { return file.held && kernel_is_file(file.identity, file.held, ""); }

static long resize_by_name(size_t length) {
    long descriptor = reopen();
    if (descriptor == -EMFILE && kernel_is_file(file.identity, AT_FDCWD, file.path.characters))
        return KERNEL(truncate, file.path.characters, length);
    if (descriptor < 0) return descriptor;
    long result = KERNEL(ftruncate, descriptor, length);
    KERNEL(close, descriptor);
    return result;
}

long file_set_length(size_t length) {
    long result = is_held() ? KERNEL(ftruncate, file.held, length) : resize_by_name(length);
    if (result == 0) file.length = length;
    return result;
}

bool file_lengthen(size_t needed) {
    if (needed <= file.length) return true;
    size_t length = length_for(needed);
    return length >= needed && file_set_length(length) == 0;
}

static void take_full_length(void) { file_lengthen(length_for(FORMAT_MAX_FILE)); }

void file_hold(void) {
    if (is_held()) return;
    long descriptor = reopen(), held = descriptor;
    if (descriptor >= 0) {
        held = KERNEL(fcntl, descriptor, F_DUPFD_CLOEXEC,
                      least(HELD_DESCRIPTOR, soft_limit(RLIMIT_NOFILE) - 1));
        KERNEL(close, descriptor);
    }
    PUBLISH(file.held, held < 0 ? 0 : held);
    if (held < 0) take_full_length();
}

void file_release_if_reachable(void) {
    long descriptor = reopen();
    if (descriptor < 0) return;
    KERNEL(close, descriptor);
    file_release(false);
}

int file_held_descriptor(void) { return LOAD(file.held); }

void file_release(bool will_grow) {
    if (will_grow) take_full_length();
    if (is_held()) KERNEL(close, file.held);
    PUBLISH(file.held, 0);
}
