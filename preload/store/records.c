#include "preload/store/records.h"

#include "preload/system/lock.h"
#include "preload/system/table.h"

enum { FIRST_CAPACITY = 64, LARGEST_RECORD = 64 };

struct interned_text {
    UT_hash_handle hh;
    format_id id;
};

static struct record_list texts;
static struct interned_text *interned_texts;

static format_id append_many(struct record_list *list, enum format_type type, const void *records,
                             uint32_t record_size, size_t count) {
    struct format_chunk *chunk = list->chunk ? store_record(list->chunk) : NULL;
    if (!chunk || sizeof *chunk + (chunk->count + count) * record_size > chunk->size) {
        format_id added = store_add_chunk(type, record_size, count * record_size);
        if (!added) return 0;
        list->chunk = added;
        chunk = store_record(added);
    }
    size_t offset = sizeof *chunk + (size_t)chunk->count * record_size;
    memcpy((char *)chunk + offset, records, count * record_size);
    PUBLISH(chunk->count, chunk->count + count);
    return list->chunk + offset;
}

format_id records_append(struct record_list *list, enum format_type type, const void *record,
                         uint32_t size) {
    return append_many(list, type, record, size, 1);
}

format_id records_add_bytes(const char *bytes, size_t size) {
    return append_many(&texts, FORMAT_TEXT, bytes, 1, size);
}

format_id records_add_text(const char *text) { return records_add_bytes(text, strlen(text) + 1); }

static format_id intern_locked(const char *text) {
    struct interned_text *known = NULL;
    size_t length = strlen(text);
    HASH_FIND(hh, interned_texts, text, length, known);
    if (known) return known->id;
    format_id id = records_add_text(text);
    if (id && (known = memory_allocate(sizeof *known))) {
        known->id = id;
        HASH_ADD_KEYPTR(hh, interned_texts, store_record(id), length, known);
    }
    return id;
}

format_id records_intern_text(const char *text) {
    lock_acquire();
    format_id id = intern_locked(text);
    lock_release();
    return id;
}

static void place_entry(struct record_table *table, struct record_entry entry) {
    uint32_t i = records_home(table, entry.hash);
    while (table->entries[i].id) i = (i + 1) & (table->capacity - 1);
    table->entries[i] = entry;
}

static COLD bool grow(struct record_table *table) {
    struct record_table old = *table;
    uint32_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    struct record_entry *entries = memory_allocate_resident(capacity * sizeof *entries);
    if (!entries) {
        store_mark_loss(FORMAT_LOSS_MEMORY);
        return false;
    }
    table->entries = entries;
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].id) place_entry(table, old.entries[i]);
    memory_release(old.entries, old.capacity * sizeof *entries);
    return true;
}

format_id records_insert(struct record_table *table, enum format_type type, struct record_key key,
                         uint32_t size) {
    INVARIANT(size <= LARGEST_RECORD);
    if (table->count >= table->capacity / 4 * 3 && !grow(table)) return 0;
    struct record_key record[LARGEST_RECORD / sizeof key] = {key};
    format_id id = records_append(&table->list, type, record, size);
    if (!id) return 0;
    place_entry(table, (struct record_entry){records_hash(key), id});
    table->count++;
    return id;
}
