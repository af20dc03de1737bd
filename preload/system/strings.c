// Private copies of the string functions that the recorder uses. The program's own may be wrappers
// that allocate, or a sanitizer's that are not ready when the first malloc arrives.
#include <stddef.h>

// Keeps the compiler from turning these loops back into calls.
#define OPAQUE(value) __asm__("" : "+r"(value))

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
void *memchr(const void *bytes, int byte, size_t size);
size_t strlen(const char *string);
size_t strnlen(const char *string, size_t limit);
int strncmp(const char *a, const char *b, size_t limit);
int strcmp(const char *a, const char *b);
char *strrchr(const char *string, int letter);

typedef unsigned long __attribute__((may_alias, aligned(1))) word;

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    size_t i = 0;
    for (; i + sizeof(word) <= size; i += sizeof(word)) {
        OPAQUE(i);
        *(word *)((char *)to + i) = *(const word *)((const char *)from + i);
    }
    for (; i < size; i++) {
        OPAQUE(i);
        ((char *)to)[i] = ((const char *)from)[i];
    }
    return to;
}

void *memset(void *to, int byte, size_t size) {
    size_t i = 0;
    for (; i + sizeof(word) <= size; i += sizeof(word)) {
        OPAQUE(i);
        *(word *)((char *)to + i) = (unsigned char)byte * (~0UL / 255);
    }
    for (; i < size; i++) {
        OPAQUE(i);
        ((char *)to)[i] = (char)byte;
    }
    return to;
}

int memcmp(const void *a, const void *b, size_t size) {
    const unsigned char *left = a, *right = b;
    for (size_t i = 0; i < size; i++)
        if (left[i] != right[i]) return left[i] - right[i];
    return 0;
}

void *memchr(const void *bytes, int byte, size_t size) {
    for (const char *at = bytes; size--; at++)
        if (*at == (char)byte) return (void *)at;
    return NULL;
}

size_t strnlen(const char *string, size_t limit) {
    size_t length = 0;
    for (; length < limit && string[length]; length++) OPAQUE(length);
    return length;
}

size_t strlen(const char *string) { return strnlen(string, (size_t)-1 / 2); }

int strncmp(const char *a, const char *b, size_t limit) {
    for (size_t i = 0; i < limit; i++)
        if (a[i] != b[i] || !a[i]) return (unsigned char)a[i] - (unsigned char)b[i];
    return 0;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, (size_t)-1 / 2); }

char *strrchr(const char *string, int letter) {
    const char *last = NULL;
    for (; *string; string++)
        if (*string == (char)letter) last = string;
    return (char *)last;
}
