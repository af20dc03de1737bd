#include "preload/survey/peek.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <sys/sysinfo.h>
#include <sys/uio.h>

#include "preload/store/store.h"
#include "preload/system/kernel.h"
#include "preload/system/lock.h"

enum { WORD = sizeof(uintptr_t) };

enum source { UNCHOSEN, BY_MINCORE, BY_PAGE_MAP, NO_SOURCE };

// Each is found when it is first needed.
static struct {
    long tid;
    enum source source;
    long page_map;
    struct file_identity page_map_identity;
    uintptr_t resident_page, readable_page; // the last that were
} peek;

static bool can_read(uintptr_t address) {
    uintptr_t page = round_down(address, PAGE);
    if ((!page || page != peek.readable_page) && !kernel_can_read(page)) return false;
    peek.readable_page = page;
    return true;
}

bool peek_read_own(void *to, uintptr_t from, size_t size) {
    INVARIANT(lock_is_in_call() && size >= WORD && size <= PAGE);
    bool is_readable = can_read(from) && can_read(from + size - 1);
    if (is_readable) memcpy(to, (const void *)from, size);
    return is_readable;
}

// With one thread nothing can change between a probe and the copy, which together cost a fraction
// of the call that threads need.
bool peek_read(void *to, uintptr_t from, size_t size) {
    if (__libc_single_threaded) return peek_read_own(to, from, size);
    if (!peek.tid) peek.tid = KERNEL(gettid);
    struct iovec local = {to, size}, remote = {(void *)from, size};
    long result = KERNEL(process_vm_readv, peek.tid, &local, 1, &remote, 1, 0);
    if (result == -EPERM || result == -ENOSYS)
        ATOMIC_OR(store_header->conditions, FORMAT_CENSUS_REFUSED);
    return result == (long)size;
}

bool peek_is_surely_allowed(void) { return __libc_single_threaded || !kernel_is_filtered(); }

// The page map takes a descriptor, whose number another thread may be counting on, and is closed to
// a process after setuid. But systemd forbids mincore, which also takes swapped pages for
// untouched.
static enum source choose_source(void) {
    struct sysinfo system = {0};
    if (!kernel_is_filtered() && KERNEL_UNLISTED(sysinfo, &system) == 0 &&
        system.freeswap == system.totalswap)
        return BY_MINCORE;
    peek.page_map = KERNEL(openat, AT_FDCWD, "/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC);
    peek.page_map_identity = kernel_identify(peek.page_map, "");
    return peek.page_map < 0 ? NO_SOURCE : BY_PAGE_MAP;
}

bool peek_knows_residence(void) {
    if (!peek.source) peek.source = choose_source();
    return peek.source != NO_SOURCE;
}

static enum residence ask_residence(uintptr_t page) {
    const uint64_t present = 1ULL << 63, swapped = 1ULL << 62;
    uint64_t entry = swapped;
    unsigned char is_in_core = 0;
    if (peek.source == BY_PAGE_MAP)
        KERNEL(pread64, peek.page_map, &entry, sizeof entry, page / PAGE * sizeof entry);
    else if (KERNEL_UNLISTED(mincore, page, PAGE, &is_in_core) == 0)
        entry = is_in_core & 1 ? present : 0;
    return entry & present ? PAGE_RESIDENT : entry & swapped ? PAGE_UNKNOWN : PAGE_UNTOUCHED;
}

enum residence peek_residence(uintptr_t address) {
    uintptr_t page = round_down(address, PAGE);
    if (page == peek.resident_page) return PAGE_RESIDENT;
    enum residence residence = peek_knows_residence() ? ask_residence(page) : PAGE_UNKNOWN;
    if (residence == PAGE_RESIDENT) peek.resident_page = page;
    return residence;
}

void peek_end(void) {
    if (peek.source == BY_PAGE_MAP && kernel_is_file(peek.page_map_identity, peek.page_map, ""))
        KERNEL(close, peek.page_map);
    memset(&peek, 0, sizeof peek);
}
