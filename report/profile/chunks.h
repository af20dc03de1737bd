// The outer layer of a file: finds its chunks, copies their records, and turns ids into positions.
#ifndef HEAPSHAPE_PROFILE_CHUNKS_H
#define HEAPSHAPE_PROFILE_CHUNKS_H

#include "preload/format.h"
#include "report/base/memory.h"

struct chunk {
    size_t offset;
    struct format_chunk header; // `count` is 0 until the records are copied
    size_t first_position;
};

struct chunks {
    const uint8_t *bytes;
    size_t size;
    size_t scanned;
    VECTOR(struct chunk) list;
    uint32_t *by_page; // positions in `list`, from 1
    const char *problem;
};

void chunks_open(struct chunks *chunks, const uint8_t *bytes, size_t size);
void chunks_close(struct chunks *chunks);

// Copies all records of a type, each cut or padded with zeros to `record_size`, and one zeroed
// record more. Sets `problem` if the chunks are malformed.
void *chunks_copy(struct chunks *chunks, enum format_type type, size_t record_size, size_t *count);

// The position of a copied record, from 1; 0 if `id` names none of that type.
uint32_t chunks_position(const struct chunks *chunks, enum format_type type, format_id id);

#endif
