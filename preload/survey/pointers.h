// Searches memory for pointers to live blocks, and records which holder points to which site.
// Nothing that was read is kept. All of it needs the lock's private stack.
#ifndef HEAPSHAPE_SURVEY_POINTERS_H
#define HEAPSHAPE_SURVEY_POINTERS_H

#include "preload/format.h"
#include "preload/system/compiler.h"

struct heap;

struct holder {
    enum format_holder kind;
    format_id id;
    uintptr_t start;
    size_t size;
    uint64_t weight;         // how many such holders this one stands for
    uintptr_t bias;          // for static data
    const struct heap *heap; // for a small block
};

void pointers_begin(uint32_t census);
void pointers_search_whole(const struct holder *small_block);
void pointers_search_windows(const struct holder *holder, unsigned windows);
void pointers_end(void);

#endif
