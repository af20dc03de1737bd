#include "preload/survey/census.h"

#include "preload/count/population.h"
#include "preload/store/records.h"
#include "preload/survey/holders.h"
#include "preload/survey/peek.h"
#include "preload/survey/repeats.h"
#include "preload/system/lock.h"

enum { MAX_LIVE_RECORDS = 2048, BLOCKS_PER_COMPARISON = 64 };

static struct record_list live_records;
static struct record_table types;

// Sites are pooled until they reach `threshold`. Remote frees, which subtract, pool apart.
static void record_site(uint32_t census, format_id id, int64_t threshold, int64_t pooled[2]) {
    const struct format_site *site = store_record(id);
    if (!site->subject) return;
    struct format_live record = {census, id, (int64_t)(site->allocations - site->frees)};
    if (__builtin_labs(record.blocks) < threshold) {
        int64_t *pool = &pooled[record.blocks < 0];
        *pool += record.blocks;
        if (__builtin_labs(*pool) < threshold) return;
        record.blocks = *pool;
        *pool = 0;
    }
    records_append(&live_records, FORMAT_LIVE, &record, sizeof record);
}

static void record_live_blocks(struct census census) {
    int64_t threshold = 1 + (int64_t)census.most_live / MAX_LIVE_RECORDS, pooled[2] = {0};
    for (format_id page = 0, end = store_header->used_bytes; page < end; page += FORMAT_PAGE) {
        if (!store_pages[page / FORMAT_PAGE].site_owner) continue;
        const struct format_chunk *chunk = store_record(page);
        for (uint32_t i = 0, count = LOAD(chunk->count); i < count; i++)
            record_site(census.number, page + sizeof *chunk + i * sizeof(struct format_site),
                        threshold, pooled);
    }
}

static void record_type(struct example example) {
    struct format_object_type record = {.site = slot_site(example.block.slot)};
    struct record_key key = records_key(&record, sizeof record.site);
    struct object_type type;
    if (records_seek(&types, key, sizeof record.site)) return;
    if (!example.heap->find_type(example.address, example.block.size, &type)) return;
    format_id id = records_insert(&types, FORMAT_OBJECT_TYPE, key, sizeof record);
    if (!id) return;
    struct format_object_type *stored = store_record(id);
    stored->has_dictionary = type.has_dictionary;
    PUBLISH(stored->name, records_intern_text(type.name));
}

static void record_types(void) {
    for (size_t i = 0; i < POPULATION_EXAMPLES; i++) {
        struct example example = population_example(i);
        if (example.heap && example.heap->find_type) record_type(example);
    }
}

void census_take(void) {
    INVARIANT(lock_is_in_call());
    struct census census = population_begin_census();
    record_live_blocks(census);
    holders_search(census.number);
    if (!peek_knows_residence()) ATOMIC_OR(store_header->conditions, FORMAT_CENSUS_REFUSED);
    record_types();
    repeats_sample(census.number, least(census.live, census.events) / BLOCKS_PER_COMPARISON);
    peek_end();
}
