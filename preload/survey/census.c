#include "preload/survey/census.h"

#include "preload/count/population.h"
#include "preload/store/records.h"
#include "preload/survey/holders.h"
#include "preload/system/lock.h"

enum { MAX_LIVE_RECORDS = 2048 };

static struct record_list live_records;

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

static void record_live_blocks(uint32_t census) {
    int64_t threshold = 1 + (int64_t)population_most_live() / MAX_LIVE_RECORDS, pooled[2] = {0};
    for (format_id page = 0, end = store_header->used_bytes; page < end; page += FORMAT_PAGE) {
        if (!store_pages[page / FORMAT_PAGE].site_owner) continue;
        const struct format_chunk *chunk = store_record(page);
        for (uint32_t i = 0, count = LOAD(chunk->count); i < count; i++)
            record_site(census, page + sizeof *chunk + i * sizeof(struct format_site), threshold,
                        pooled);
    }
}

void census_take(void) {
    INVARIANT(lock_is_in_call());
    uint32_t census = population_begin_census();
    record_live_blocks(census);
    holders_search(census);
}
