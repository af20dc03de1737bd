// This process's file on disk: its name and its length, which stays near its contents. No
// descriptor is kept while the name will do. All of this needs the lock.
#ifndef HEAPSHAPE_STORE_FILE_H
#define HEAPSHAPE_STORE_FILE_H

#include "preload/format.h"
#include "preload/system/compiler.h"

// Creates a file in `directory` that begins with `header`, and maps its first `size` bytes. Returns
// their address or a negative errno.
long file_create(const char *directory, const struct format_header *header, size_t size);

size_t file_length(void);

// Makes the file at least this long, if it may be.
bool file_lengthen(size_t needed);

// Returns 0 or a negative errno.
long file_set_length(size_t length);

// These two bracket a call such as setuid or chroot. If the name is out of reach afterwards, a
// descriptor stays open.
void file_hold(void);
void file_release_if_reachable(void);

// 0 if none is held. Needs no lock.
int file_held_descriptor(void);

// Closes that descriptor. With `will_grow`, the file first takes its full length, as a hole.
void file_release(bool will_grow);

#endif
