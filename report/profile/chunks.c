#include "report/profile/chunks.h"

#include <sys/param.h>

#include "report/base/text.h"

// The sizes in version 1. Records only ever grow.
static const uint32_t least_record_sizes[FORMAT_TYPE_END] = {
    [FORMAT_TEXT] = 1,        [FORMAT_PLACE] = 64,       [FORMAT_NODE] = 16,
    [FORMAT_SITE] = 64,       [FORMAT_TALLY] = 40,       [FORMAT_RESIZE] = 64,
    [FORMAT_LIVE] = 16,       [FORMAT_POINTERS] = 48,    [FORMAT_MOMENT] = 32,
    [FORMAT_LAUNCH] = 64,     [FORMAT_LAYER] = 8,        [FORMAT_REGION] = 48,
    [FORMAT_KILL] = 16,       [FORMAT_UNUSED] = 32,      [FORMAT_REPEATS] = 32,
    [FORMAT_COPY_CHECK] = 16, [FORMAT_OBJECT_TYPE] = 16, [FORMAT_RELEASE] = 8,
};

void chunks_open(struct chunks *chunks, const uint8_t *bytes, size_t size) {
    *chunks = (struct chunks){.bytes = bytes, .size = MIN(size, FORMAT_MAX_FILE)};
    chunks->scanned = FORMAT_PAGE;
}

void chunks_close(struct chunks *chunks) {
    memory_free(chunks->list.items);
    memory_free(chunks->by_page);
}

static uint32_t read_published(const struct chunks *chunks, size_t offset) {
    return __atomic_load_n((const uint32_t *)(chunks->bytes + offset), __ATOMIC_ACQUIRE);
}

static bool is_well_formed(const struct format_chunk *header, size_t room) {
    if (!header->type || !header->size || header->size % FORMAT_PAGE || header->size > room)
        return false;
    if (header->type == FORMAT_TEXT) return header->record_size == 1;
    return header->type >= FORMAT_TYPE_END ||
           header->record_size >= least_record_sizes[header->type];
}

// A running process may have added chunks since the last call.
static void scan(struct chunks *chunks) {
    size_t used = read_published(chunks, offsetof(struct format_header, used_bytes));
    size_t end = MIN(used, chunks->size) / FORMAT_PAGE * FORMAT_PAGE;
    if (end <= chunks->scanned) return;
    chunks->by_page = memory_resize(chunks->by_page, end / FORMAT_PAGE, sizeof *chunks->by_page);
    while (chunks->scanned < end && !chunks->problem) {
        struct chunk chunk = {.offset = chunks->scanned};
        memcpy(&chunk.header, chunks->bytes + chunk.offset, sizeof chunk.header);
        if (!is_well_formed(&chunk.header, end - chunk.offset)) {
            chunks->problem = text_format("damaged: no valid chunk at byte %zu", chunk.offset);
            return;
        }
        chunk.header.count = 0;
        VECTOR_PUSH(chunks->list, chunk);
        for (; chunks->scanned < chunk.offset + chunk.header.size; chunks->scanned += FORMAT_PAGE)
            chunks->by_page[chunks->scanned / FORMAT_PAGE] = chunks->list.count;
    }
}

static size_t count_records(struct chunks *chunks, enum format_type type) {
    size_t total = 0;
    VECTOR_EACH (chunk, chunks->list) {
        if (chunk->header.type != type) continue;
        uint32_t count =
            read_published(chunks, chunk->offset + offsetof(struct format_chunk, count));
        if (count > (chunk->header.size - sizeof chunk->header) / chunk->header.record_size) {
            chunks->problem =
                text_format("damaged: the chunk at byte %zu overflows", chunk->offset);
            count = 0;
        }
        chunk->header.count = count;
        chunk->first_position = total + 1;
        total += count;
    }
    return total;
}

void *chunks_copy(struct chunks *chunks, enum format_type type, size_t record_size, size_t *count) {
    scan(chunks);
    *count = count_records(chunks, type);
    uint8_t *records = memory_new(*count + 1, record_size);
    VECTOR_EACH (chunk, chunks->list) {
        if (chunk->header.type != type) continue;
        const uint8_t *from = chunks->bytes + chunk->offset + sizeof chunk->header;
        uint8_t *to = records + (chunk->first_position - 1) * record_size;
        for (size_t i = 0; i < chunk->header.count; i++)
            memcpy(to + i * record_size, from + i * chunk->header.record_size,
                   MIN(record_size, chunk->header.record_size));
    }
    return records;
}

uint32_t chunks_position(const struct chunks *chunks, enum format_type type, format_id id) {
    if (id < FORMAT_PAGE || id >= chunks->scanned) return 0;
    const struct chunk *chunk = &chunks->list.items[chunks->by_page[id / FORMAT_PAGE] - 1];
    size_t first = chunk->offset + sizeof chunk->header;
    if (chunk->header.type != type || id < first || (id - first) % chunk->header.record_size)
        return 0;
    size_t index = (id - first) / chunk->header.record_size;
    return index < chunk->header.count ? chunk->first_position + index : 0;
}
