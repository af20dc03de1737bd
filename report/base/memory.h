// The tool builds one model and exits, so its memory has a single owner and is freed all at once.
// Running out ends the tool.
#ifndef HEAPSHAPE_BASE_MEMORY_H
#define HEAPSHAPE_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Zeroed.
void *memory_new(size_t count, size_t size);
void *memory_resize(void *memory, size_t count, size_t size);

// Optional, for what is large or made often.
void memory_free(void *memory);
void memory_free_all(void);

#define NEW(type) ((type *)memory_new(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)memory_new(count, sizeof(type)))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

// A typed, growing array; zeroed, it is empty. Pushing may move the items.
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define VECTOR_PUSH(vector, ...)                                                                   \
    do {                                                                                           \
        if ((vector).count == (vector).capacity) {                                                 \
            (vector).capacity = 2 * (vector).capacity + 2;                                         \
            (vector).items =                                                                       \
                memory_resize((vector).items, (vector).capacity, sizeof *(vector).items);          \
        }                                                                                          \
        (vector).items[(vector).count++] = (__VA_ARGS__);                                          \
    } while (0)

// `item` points to each in turn.
#define VECTOR_EACH(item, vector)                                                                  \
    for (__auto_type item = (vector).items; (item) && (item) < (vector).items + (vector).count;    \
         (item)++)

#define VECTOR_SORT(vector, compare)                                                               \
    ((vector).count ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare)       \
                    : (void)0)

// For comparison functions: negative, zero or positive.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
