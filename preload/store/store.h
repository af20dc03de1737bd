// This process's file, mapped shared so that a crash loses nothing.
#ifndef HEAPSHAPE_STORE_STORE_H
#define HEAPSHAPE_STORE_STORE_H

#include "preload/format.h"
#include "preload/system/compiler.h"

struct store_page {
    char *memory;
    const void *site_owner; // who alone writes the sites in this page; NULL if it holds none
};

static_assert((int)FORMAT_PAGE == PAGE, "pages of the file are mapped one by one");

extern INTERNAL struct store_page store_pages[FORMAT_MAX_FILE / FORMAT_PAGE];

// NULL if there is no file. In a child that could not create one, the nearest ancestor's.
extern INTERNAL struct format_header *store_header;

HOT void *store_record(format_id id) {
    INVARIANT(store_pages[id / FORMAT_PAGE].memory);
    return store_pages[id / FORMAT_PAGE].memory + id % FORMAT_PAGE;
}

// Creates a new file in `directory` that begins with `header`. Returns 0 or a negative errno.
long store_create(const char *directory, struct format_header *header);

// Adds a chunk of at least `size` bytes of records and returns its id, or marks the loss and
// returns 0.
format_id store_add_chunk(enum format_type type, uint32_t record_size, size_t size);

// Whether a chunk has been refused. None is added after that.
bool store_is_full(void);

void store_mark_loss(enum format_loss loss);

// Gives back the unused length; the file grows again if need be. Returns 0 or a negative errno.
long store_trim(void);

// Refuses all further chunks, without marking a loss.
void store_close(void);

// In a forked child that must go on writing to its parent's records: makes them a private copy.
void store_shield_parent(void);

// In a forked child: lets go of all of the parent's file but its header.
void store_leave_parent(void);

#endif
