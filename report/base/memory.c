#include "report/base/memory.h"

#include <stdio.h>
#include <sys/queue.h>

#include "report/base/fail.h"

// Each block is one of malloc's, so that sanitizers see its bounds.
struct block {
    LIST_ENTRY(block) link;
};

static LIST_HEAD(, block) blocks;

static size_t with_header(size_t count, size_t size) {
    size_t bytes;
    bool overflows = __builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2;
    return overflows ? SIZE_MAX / 2 : sizeof(struct block) + bytes;
}

static void *adopt(struct block *block) {
    if (!block) {
        fputs("heapshape: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    LIST_INSERT_HEAD(&blocks, block, link);
    return block + 1;
}

static struct block *disown(void *memory) {
    struct block *block = memory ? (struct block *)memory - 1 : NULL;
    if (block) LIST_REMOVE(block, link);
    return block;
}

void *memory_new(size_t count, size_t size) { return adopt(calloc(1, with_header(count, size))); }

void *memory_resize(void *memory, size_t count, size_t size) {
    return adopt(realloc(disown(memory), with_header(count, size)));
}

void memory_free(void *memory) { free(disown(memory)); }

void memory_free_all(void) {
    for (struct block *block = LIST_FIRST(&blocks), *next; block; block = next) {
        next = LIST_NEXT(block, link);
        free(block);
    }
    LIST_INIT(&blocks);
}
