// Builds strings in a fixed buffer, since snprintf may allocate and needs much stack.
#ifndef HEAPSHAPE_SYSTEM_TEXT_H
#define HEAPSHAPE_SYSTEM_TEXT_H

#include <linux/limits.h>

#include "preload/system/compiler.h"

// Always terminated. What does not fit is dropped, and `is_cut` says so.
struct text {
    size_t length;
    bool is_cut;
    char characters[PATH_MAX];
};

void text_set(struct text *text, const char *string);
void text_add(struct text *text, const char *string);
void text_add_number(struct text *text, uint64_t number, unsigned base);

// Reads a number and moves `*cursor` past it and one separator.
uint64_t text_read_number(const char **cursor, unsigned base);

bool text_contains(const char *string, const char *part);
const char *text_base_name(const char *path);

// Copies as much as fits into a terminated field.
void text_copy(char *field, size_t size, const char *string);

#endif
