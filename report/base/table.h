// Hash tables, on uthash. An item's struct begins with `struct table_entry`, then its key.
#ifndef HEAPSHAPE_BASE_TABLE_H
#define HEAPSHAPE_BASE_TABLE_H

#include "report/base/memory.h"

#define uthash_malloc(size) memory_new(1, size)
#define uthash_free(memory, size) memory_free(memory)
#include <uthash.h>

// uthash lets chains reach ten items before it grows, and each item is a cache miss.
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 5U

struct table_entry {
    UT_hash_handle hh;
};

// Zeroed, it is empty.
struct table {
    struct table_entry *first;
};

// Keys are compared as bytes, so they must have no padding.
void *table_find(const struct table *table, const void *key, size_t key_size);

// Finds the item, or adds one of `item_size` bytes that is zero but for its key.
void *table_get(struct table *table, const void *key, size_t key_size, size_t item_size);

size_t table_count(const struct table *table);

// Frees the items too.
void table_clear(struct table *table);

// For items whose key is a field named `key`.
#define TABLE_GET(table, type, ...)                                                                \
    ((type *)table_get(table, &(__typeof__(((type *)0)->key)){__VA_ARGS__},                        \
                       sizeof(((type *)0)->key), sizeof(type)))
#define TABLE_FIND(table, type, ...)                                                               \
    ((type *)table_find(table, &(__typeof__(((type *)0)->key)){__VA_ARGS__},                       \
                        sizeof(((type *)0)->key)))

// In the order of adding.
#define TABLE_EACH(type, item, table)                                                              \
    for (type *item = (type *)(table).first; item; (item) = (item)->entry.hh.next)

#endif
