#include "preload/system/text.h"

#include <string.h>

static const char digits[] = "0123456789abcdef";

void text_set(struct text *text, const char *string) {
    text->length = 0;
    text->is_cut = false;
    text_add(text, string);
}

void text_add(struct text *text, const char *string) {
    size_t room = sizeof text->characters - text->length;
    size_t length = strlen(string);
    text_copy(text->characters + text->length, room, string);
    text->is_cut |= length >= room;
    text->length += least(length, room - 1);
}

void text_add_number(struct text *text, uint64_t number, unsigned base) {
    char buffer[24] = {0};
    char *first = buffer + sizeof buffer - 1;
    do {
        *--first = digits[number % base];
        number /= base;
    } while (number);
    text_add(text, first);
}

uint64_t text_read_number(const char **cursor, unsigned base) {
    uint64_t number = 0;
    while (**cursor) {
        const char *digit = memchr(digits, *(*cursor)++, base);
        if (!digit) break;
        number = number * base + (digit - digits);
    }
    return number;
}

bool text_contains(const char *string, const char *part) {
    size_t length = strlen(part);
    while (*string && strncmp(string, part, length) != 0) string++;
    return *string;
}

const char *text_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void text_copy(char *field, size_t size, const char *string) {
    size_t length = strnlen(string, size - 1);
    memcpy(field, string, length);
    field[length] = '\0';
}
