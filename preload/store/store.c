#include "preload/store/store.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "preload/store/file.h"
#include "preload/system/kernel.h"
#include "preload/system/lock.h"
#include "preload/system/mapping.h"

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

// used_bytes <= reserved <= the file's length, and reserved lies within the last segment.
static struct {
    size_t reserved;
    bool is_shielded;
    size_t segment_count;
    struct segment segments[MAX_SEGMENTS];
} file;

long store_create(const char *directory, struct format_header *header) {
    header->used_bytes = FORMAT_PAGE;
    long address = file_create(directory, header, FIRST_SEGMENT);
    if (address < 0) return address;
    KERNEL(madvise, address, FIRST_SEGMENT, MADV_RANDOM); // no use reading ahead in a hole
    if (store_header) mapping_remove(store_header);
    store_header = kernel_address(address);
    mapping_adopt(store_header, FORMAT_PAGE); // apart, since a forked child keeps it
    mapping_adopt((char *)store_header + FORMAT_PAGE, FIRST_SEGMENT - FORMAT_PAGE);
    file.segments[file.segment_count++] = (struct segment){(char *)store_header, 0, FIRST_SEGMENT};
    file.reserved = FORMAT_PAGE;
    fork_guard.may_add_chunks = true;
    return 0;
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
    mapping_adopt(next.memory, next.size);
    last[1] = next;
    PUBLISH(file.segment_count, file.segment_count + 1);
    return last + 1;
}

// On a full disk, touching a page of the hole raises SIGBUS; this fails instead. Before Linux 5.14
// it takes a call for each page.
static bool fault_in(char *start, size_t size) {
    long result = KERNEL(madvise, start, size, MADV_POPULATE_WRITE);
    if (result != -EINVAL) return result == 0;
    for (char *page = start; page < start + size; page += FORMAT_PAGE) {
        if (!kernel_can_write((uint64_t *)page)) return false;
        *(uint64_t *)page = 0;
    }
    return true;
}

static bool reserve(const struct segment *segment, size_t needed) {
    if (needed <= file.reserved) return true;
    size_t ahead = round_down(least(needed / 8, LARGEST_RESERVATION), FORMAT_PAGE);
    size_t end = least(needed + ahead, least(file_length(), segment->offset + segment->size));
    if (!fault_in(segment->memory + (file.reserved - segment->offset), end - file.reserved))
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
    INVARIANT(lock_is_held() && offset % FORMAT_PAGE == 0 && offset <= file.reserved);
    if (!file_lengthen(end)) return refuse(FORMAT_LOSS_FILE_LIMIT);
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

// The tool may have sealed an ancestor's file by now. It allows for this one flag.
void store_mark_loss(enum format_loss loss) {
    if (store_header)
        ATOMIC_OR(store_header->losses, file.segment_count ? loss : FORMAT_LOSS_CHILD);
}

long store_trim(void) {
    lock_acquire();
    long result = file_set_length(file.reserved);
    lock_release();
    return result;
}

static void make_private(char *memory, size_t size) {
    char *copy = size ? kernel_address(KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))
                      : NULL;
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
    file_release(false);
    for (size_t i = 0; i < file.segment_count; i++)
        mapping_remove(file.segments[i].memory + (i == 0 ? FORMAT_PAGE : 0));
}
