/* What the demos share. heapshape knows xmalloc and xrealloc as wrappers and names their caller. */
#ifndef DEMO_H
#define DEMO_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As if the function were in another file: inlined, its short-lived block could be elided. */
#define OUT_OF_LINE __attribute__((noinline))

static inline void *block_or_exit(void *block) {
    if (!block) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return block;
}

static inline void *xmalloc(size_t size) { return block_or_exit(malloc(size)); }

static inline void *xrealloc(void *block, size_t size) {
    return block_or_exit(realloc(block, size));
}

static inline bool variant_is(int argc, char **argv, const char *name) {
    return argc == 2 && strcmp(argv[1], name) == 0;
}

/* Order matters, so two variants agree only if they produce the same sequence. */
static inline uint64_t checksum_add(uint64_t checksum, int64_t value) {
    return (checksum * 31 + (uint64_t)value) ^ (checksum >> 47);
}

/* These two return the demo's exit status. */
static inline int print_checksum(uint64_t checksum) {
    printf("checksum %016" PRIx64 "\n", checksum);
    return 0;
}

static inline int print_usage(const char *usage) {
    fprintf(stderr, "usage: %s\n", usage);
    return 2;
}

#endif
