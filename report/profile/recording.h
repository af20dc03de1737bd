// One process's file, checked and copied. After recording_parse, nothing in it needs distrust.
#ifndef HEAPSHAPE_PROFILE_RECORDING_H
#define HEAPSHAPE_PROFILE_RECORDING_H

#include "preload/format.h"
#include "report/base/memory.h"

// Native frames, interpreted ones, and a marker for each.
enum { RECORDING_MAX_DEPTH = 2 * (FORMAT_MAX_DEPTH + 1) + 2 };

// Every id has become a position, from 1, in its list; 0 still names nothing. A node follows its
// parent, and a remote site's subject is a site that is not remote.
struct recording {
    struct format_header header;
    VECTOR(char) text;
    VECTOR(struct format_place) places;
    VECTOR(struct format_node) nodes;
    VECTOR(struct format_site) sites;
    VECTOR(struct format_tally) tallies;
    VECTOR(struct format_resize) resizes;
    VECTOR(struct format_live) lives;
    VECTOR(struct format_pointers) pointers;
    VECTOR(struct format_unused) unused;
    VECTOR(struct format_repeats) repeats;
    VECTOR(struct format_copy_check) copy_checks;
    VECTOR(struct format_object_type) types;
    VECTOR(struct format_release) releases;
    VECTOR(struct format_moment) moments;
    VECTOR(struct format_launch) launches;
    VECTOR(struct format_kill) kills;
    VECTOR(struct format_layer) layers;
    VECTOR(struct format_region) regions;
};

// Returns NULL, or what is wrong with the file. If `is_running`, `bytes` may be changing.
const char *recording_parse(struct recording *recording, const uint8_t *bytes, size_t size,
                            bool is_running);

// Returns NULL, or what is wrong with the header of a file of that size.
const char *recording_check_header(const uint8_t *bytes, size_t size);

uint32_t recording_checksum(const struct format_header *header, const uint8_t *bytes);

// "" for 0.
const char *recording_text(const struct recording *recording, format_id position);

#endif
