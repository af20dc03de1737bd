// Damage that is aimed at fields. Most of a file is unused space, which blind damage would hit.
#ifndef HEAPSHAPE_TESTS_DAMAGE_H
#define HEAPSHAPE_TESTS_DAMAGE_H

#include <stddef.h>
#include <stdint.h>

// Removes the checksum, which would otherwise keep all damage from the checks behind it.
void damage_unseal(uint8_t *bytes, size_t size);

// Changes one field of the header, of a chunk or of a record, and advances `seed`.
void damage_field(uint8_t *bytes, size_t size, unsigned *seed);

#endif
