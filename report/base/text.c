#include "report/base/text.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <wchar.h>

char *text_vformat(const char *format, va_list arguments) {
    va_list measuring;
    va_copy(measuring, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measuring) + 1;
    va_end(measuring);
    char *text = NEW_ARRAY(char, size + 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

char *text_join(text_list parts, const char *separator) {
    size_t size = 1;
    VECTOR_EACH (part, parts) size += strlen(*part) + strlen(separator);
    char *joined = NEW_ARRAY(char, size), *end = joined;
    VECTOR_EACH (part, parts)
        end = stpcpy(stpcpy(end, part == parts.items ? "" : separator), *part);
    return joined;
}

const char *text_intern(struct table *strings, const char *text) {
    if (!text) return NULL;
    size_t size = strlen(text) + 1;
    struct table_entry *entry = table_get(strings, text, size, sizeof *entry + size);
    return (const char *)(entry + 1);
}

static bool is_control(wchar_t character) {
    bool reorders = (character >= 0x2028 && character <= 0x202e) ||
                    (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7f && character < 0xa0) || reorders;
}

// The length of the character at `bytes`, or 0 if it must be escaped. glibc decodes past Unicode's
// last character.
static size_t acceptable_length(const char *bytes, bool allows_controls) {
    wchar_t character = 0;
    size_t length = mbrtowc(&character, bytes, strnlen(bytes, 4), &(mbstate_t){0});
    if (length > 4 || character > 0x10ffff) return 0;
    return allows_controls || !is_control(character) ? length : 0;
}

static const char *escape(const char *bytes, bool allows_controls) {
    const char *at = bytes;
    while (at && *at >= ' ' && *at < 0x7f) at++;
    if (!at || !*at) return bytes;
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t previous = uselocale(utf8);
    char *escaped = NEW_ARRAY(char, 4 * strlen(bytes) + 1), *end = escaped;
    while (*bytes) {
        size_t length = acceptable_length(bytes, allows_controls);
        end = length ? mempcpy(end, bytes, length) : end + sprintf(end, "\\x%02x", (uint8_t)*bytes);
        bytes += length ? length : 1;
    }
    uselocale(previous);
    return escaped;
}

const char *text_valid(const char *bytes) { return escape(bytes, true); }
const char *text_printable(const char *bytes) { return escape(bytes, false); }

const char *text_quoted(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789%+,-./:=@_";
    if (*word && !word[strspn(word, plain)]) return word;
    char *inside = NEW_ARRAY(char, 4 * strlen(word) + 1), *end = inside;
    for (; *word; word++) end = *word == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, word, 1);
    return text_format("'%s'", inside);
}

const char *text_clipped(const char *text, size_t limit) {
    if (strnlen(text, limit + 1) <= limit) return text;
    size_t kept = limit - strlen("...");
    while (kept && ((uint8_t)text[kept] & 0xc0) == 0x80) kept--;
    return text_format("%.*s...", (int)kept, text);
}

const char *text_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool text_has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *text_count(uint64_t count) {
    const char *groups = "";
    for (; count >= 1000; count /= 1000)
        groups = text_format(",%03d%s", (int)(count % 1000), groups);
    return text_format("%d%s", (int)count, groups);
}

const char *text_counted(uint64_t count, const char *noun) {
    const char *ending = text_has_suffix(noun, "s") ? "es" : "s";
    return text_format("%s %s%s", text_count(count), noun, count == 1 ? "" : ending);
}

const char *text_bytes(uint64_t bytes) {
    if (bytes < 1000) return text_format("%" PRIu64 " B", bytes);
    const char *unit = "KMGTPE";
    double amount = (double)bytes / 1000;
    for (; amount >= 999.5; unit++) amount /= 1000;
    return text_format("%.*f %cB", (amount < 9.995) + (amount < 99.95), amount, *unit);
}

const char *text_size(uint64_t bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    for (; bytes && bytes % 1024 == 0 && unit + 1 < LENGTH(units); unit++) bytes /= 1024;
    return text_format("%s %s", text_count(bytes), units[unit]);
}

const char *text_percent(double share) {
    if (share > 0 && share < 0.005) return "<1%";
    if (share >= 0.995 && share < 1) return ">99%";
    return text_format("%.0f%%", 100 * share);
}
