#include "tests/reader/damage.h"

#include <sys/param.h>

#include "preload/format.h"
#include "report/base/memory.h"

enum { MOST_SPANS = 64 };

struct span {
    size_t start, record_size, count;
};

void damage_unseal(uint8_t *bytes, size_t size) {
    if (size < sizeof(struct format_header)) return;
    struct format_header *header = (struct format_header *)bytes;
    header->state &= ~FORMAT_SEALED;
    header->checksum = 0;
}

static size_t below(size_t limit, unsigned *seed) {
    return rand_r(seed) * limit / (RAND_MAX + 1UL);
}

// The file's header, or the header or records of one chunk.
static struct span choose_span(const uint8_t *bytes, size_t size, unsigned *seed) {
    struct span spans[MOST_SPANS] = {{0, sizeof(struct format_header), 1}};
    size_t count = 1;
    for (size_t at = FORMAT_PAGE; at + FORMAT_PAGE <= size && count < MOST_SPANS;) {
        const struct format_chunk *chunk = (const struct format_chunk *)(bytes + at);
        size_t first = at + sizeof *chunk, used = (size_t)chunk->record_size * chunk->count;
        spans[count++] = used && used <= size - first && below(16, seed)
                             ? (struct span){first, chunk->record_size, chunk->count}
                             : (struct span){at, offsetof(struct format_chunk, reserved), 1};
        at += MAX(chunk->size / FORMAT_PAGE, 1) * (size_t)FORMAT_PAGE;
    }
    return spans[below(count, seed)];
}

static uint64_t choose_value(uint64_t old, uint64_t neighbour, unsigned *seed) {
    switch (below(8, seed)) {
    case 0: return 0;
    case 1: return below(20, seed);
    case 2: return (1ULL << below(64, seed)) - below(2, seed);
    case 3: return -(1ULL << below(64, seed));
    case 4: return old + below(129, seed) - 64;
    case 5: return old << below(32, seed);
    default: return neighbour; // a valid reference, or a plausible count
    }
}

void damage_field(uint8_t *bytes, size_t size, unsigned *seed) {
    if (size < FORMAT_PAGE) return;
    struct span span = choose_span(bytes, size, seed);
    size_t scale = span.record_size < sizeof(uint64_t) ? 0 : below(4, seed), width = 1UL << scale;
    uint8_t *column = bytes + span.start + below(span.record_size >> scale, seed) * width;
    uint8_t *field = column + below(span.count, seed) * span.record_size;
    uint64_t old = 0, neighbour = 0;
    memcpy(&old, field, width);
    memcpy(&neighbour, column + below(span.count, seed) * span.record_size, width);
    uint64_t value = choose_value(old, neighbour, seed);
    memcpy(field, &value, width);
}
