// Appends records to the file and finds them again by key. Each list or table has one writer at a
// time: a thread for its own, the lock's holder for the others.
#ifndef HEAPSHAPE_STORE_RECORDS_H
#define HEAPSHAPE_STORE_RECORDS_H

#include <string.h>

#include "preload/store/store.h"

struct record_list {
    format_id chunk; // the one being filled
};

// A record's key is its first 16 bytes, under a mask.
struct record_key {
    uint64_t first;
    uint64_t second;
};

struct record_entry {
    uint32_t hash;
    format_id id;
};

struct record_table {
    struct record_entry *entries;
    uint32_t capacity; // 0 or a power of two
    uint32_t count;
    struct record_list list;
};

// These return 0 when the record was lost, which the profile then says.
format_id records_append(struct record_list *list, enum format_type type, const void *record,
                         uint32_t size);
format_id records_add_bytes(const char *bytes, size_t size);
format_id records_add_text(const char *text);

// Adds a record that begins with `key` and is otherwise zero.
format_id records_insert(struct record_table *table, enum format_type type, struct record_key key,
                         uint32_t size);

// Keeps one copy of each name. Takes the lock.
format_id records_intern_text(const char *text);

HOT struct record_key records_key(const void *record, size_t key_size) {
    struct record_key key = {0};
    INVARIANT(key_size <= sizeof key);
    memcpy(&key, record, key_size);
    return key;
}

HOT uint32_t records_hash(struct record_key key) { return hash_pair(key.first, key.second) >> 32; }

// The high bits of a hash choose its entry, so that a table keeps its order as it grows.
HOT uint32_t records_home(const struct record_table *table, uint32_t hash) {
    return (uint64_t)hash * table->capacity >> 32;
}

// The record whose first `key_size` bytes are `key`, or 0.
HOT format_id records_seek(const struct record_table *table, struct record_key key,
                           size_t key_size) {
    uint32_t hash = records_hash(key), mask = table->capacity - 1;
    if (LIKELY(table->capacity))
        for (uint32_t i = records_home(table, hash); table->entries[i].id; i = (i + 1) & mask) {
            if (table->entries[i].hash != hash) continue;
            struct record_key held = records_key(store_record(table->entries[i].id), key_size);
            if (held.first == key.first && held.second == key.second) return table->entries[i].id;
        }
    return 0;
}

// Returns the record whose first `key_size` bytes are those of `sought`, adding it if it is new.
HOT format_id records_find(struct record_table *table, enum format_type type, const void *sought,
                           size_t key_size, uint32_t size) {
    struct record_key key = records_key(sought, key_size);
    format_id id = records_seek(table, key, key_size);
    return LIKELY(id) ? id : records_insert(table, type, key, size);
}

#endif
