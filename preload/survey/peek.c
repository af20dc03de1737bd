#include "preload/survey/peek.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <sys/uio.h>

#include "preload/store/store.h"
#include "preload/system/kernel.h"
#include "preload/system/lock.h"

enum { WORD = sizeof(uintptr_t) };

// Each is found when it is first needed.
static struct {
    long tid;
    bool has_opened;
    long page_map; // a descriptor, or negative
    struct file_identity page_map_identity;
    uintptr_t resident_page, readable_page; // the last that were
} peek;

static bool can_read(uintptr_t address) {
    uintptr_t page = round_down(address, PAGE);
    if ((!page || page != peek.readable_page) && !kernel_can_read(page)) return false;
    peek.readable_page = page;
    return true;
}

// With one thread nothing can change between a probe and the copy, which together cost a fraction
// of the call that threads need.
bool peek_read(void *to, uintptr_t from, size_t size) {
    INVARIANT(lock_is_in_call() && size >= WORD && size <= PAGE);
    if (__libc_single_threaded) {
        bool is_readable = can_read(from) && can_read(from + size - 1);
        if (is_readable) memcpy(to, (const void *)from, size);
        return is_readable;
    }
    if (!peek.tid) peek.tid = KERNEL(gettid);
    struct iovec local = {to, size}, remote = {(void *)from, size};
    long result = KERNEL(process_vm_readv, peek.tid, &local, 1, &remote, 1, 0);
    if (result == -EPERM || result == -ENOSYS)
        ATOMIC_OR(store_header->conditions, FORMAT_CENSUS_REFUSED);
    return result == (long)size;
}

bool peek_is_resident(uintptr_t address) {
    if (round_down(address, PAGE) == peek.resident_page) return true;
    if (!peek.has_opened) {
        peek.page_map = KERNEL(openat, AT_FDCWD, "/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC);
        peek.page_map_identity = kernel_identify(peek.page_map, "");
        peek.has_opened = true;
    }
    const uint64_t present = 1ULL << 63;
    uint64_t entry = present;
    KERNEL(pread64, peek.page_map, &entry, sizeof entry, address / PAGE * sizeof entry);
    if (entry & present) peek.resident_page = round_down(address, PAGE);
    return entry & present;
}

void peek_end(void) {
    if (peek.has_opened && kernel_is_file(peek.page_map_identity, peek.page_map, ""))
        KERNEL(close, peek.page_map);
    memset(&peek, 0, sizeof peek);
}
