#include "report/base/table.h"

// Keys are mostly a few words, for which uthash's own functions, which go by bytes, are slow.
static unsigned hash_of(const void *key, size_t size) {
    uint64_t hash = size;
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        if (size - done >= sizeof word)
            memcpy(&word, (const char *)key + done, sizeof word);
        else
            memcpy(&word, (const char *)key + done, size - done);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash * 0x9e3779b97f4a7c15 >> 32;
}

static struct table_entry *find(const struct table *table, const void *key, size_t key_size,
                                unsigned hash) {
    struct table_entry *found = NULL;
    HASH_FIND_BYHASHVALUE(hh, table->first, key, key_size, hash, found);
    return found;
}

void *table_find(const struct table *table, const void *key, size_t key_size) {
    return find(table, key, key_size, hash_of(key, key_size));
}

void *table_get(struct table *table, const void *key, size_t key_size, size_t item_size) {
    unsigned hash = hash_of(key, key_size);
    struct table_entry *item = find(table, key, key_size, hash);
    if (item) return item;
    item = memory_new(1, item_size);
    memcpy(item + 1, key, key_size);
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, table->first, item + 1, key_size, hash, item);
    return item;
}

size_t table_count(const struct table *table) { return HASH_COUNT(table->first); }

void table_clear(struct table *table) {
    struct table_entry *item = table->first;
    HASH_CLEAR(hh, table->first);
    for (struct table_entry *next; item; item = next) {
        next = item->hh.next;
        memory_free(item);
    }
}
