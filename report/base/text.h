// Strings, and numbers as people read them. Results last until memory_free_all.
#ifndef HEAPSHAPE_BASE_TEXT_H
#define HEAPSHAPE_BASE_TEXT_H

#include <stdarg.h>

#include "report/base/fail.h"
#include "report/base/table.h"

typedef VECTOR(const char *) text_list;

PRINTF_LIKE(1) char *text_format(const char *format, ...);
char *text_vformat(const char *format, va_list arguments);
char *text_join(text_list parts, const char *separator);

// One copy of each string, so that equal strings are equal pointers. NULL stays NULL.
const char *text_intern(struct table *strings, const char *text);

// Bytes that are not UTF-8 become \xNN. NULL stays NULL.
const char *text_valid(const char *bytes);

// The same, and so do control characters and those that reorder text.
const char *text_printable(const char *bytes);

// As one word for a shell.
const char *text_quoted(const char *word);

// At most `limit` bytes, cut at a character and ended with "...".
const char *text_clipped(const char *text, size_t limit);

const char *text_base_name(const char *path);
bool text_has_prefix(const char *text, const char *prefix);
bool text_has_suffix(const char *text, const char *suffix);

const char *text_count(uint64_t count);                     // 80,015
const char *text_counted(uint64_t count, const char *noun); // 1 array, 2 arrays, 2 processes
const char *text_bytes(uint64_t bytes);                     // 1.36 MB: an amount, to three digits
const char *text_size(uint64_t bytes);  // 1 MiB or 1,040 B: a block's exact size
const char *text_percent(double share); // 12%, <1%, >99%

#endif
