#include "preload/evidence/census.h"

#include "preload/evidence/holders.h"

enum {
    FEWEST_BLOCKS = 2048, // fewer live blocks make no finding
    FIRST_RISE = 6144,    // then at each eightfold rise
    FREE_CENSUSES = 16,
    EVENTS_PER_CENSUS = 1000000, // what earns each further one
    MAX_CENSUSES = 128,
    SMALLEST_RISING_PART = 8, // of the live blocks
    SMALLEST_EBBING_PART = 64,
    MAX_LIVE_RECORDS = 2048,
    EBBED = 0x80, // in a level: the fall from this height has been seen
};

// Estimated from the samples, and read without the lock.
static struct {
    int64_t live;
    int64_t most_live;
    uint64_t events;
    uint64_t events_at_census;
    uint32_t count;
    uint8_t level;
} tide __attribute__((aligned(64)));

static struct record_list live_records;

// Sites are pooled until they reach `threshold`. Remote frees, which subtract, pool apart.
static void record_site(format_id id, int64_t threshold, int64_t pooled[2]) {
    const struct format_site *site = store_record(id);
    if (!site->subject) return;
    struct format_live record = {tide.count, id, (int64_t)(site->allocations - site->frees)};
    if (record.blocks < threshold && record.blocks > -threshold) {
        int64_t *pool = &pooled[record.blocks < 0];
        *pool += record.blocks;
        if (*pool<threshold && * pool> - threshold) return;
        record.blocks = *pool;
        *pool = 0;
    }
    records_append(&live_records, FORMAT_LIVE, &record, sizeof record);
}

static void record_live_blocks(void) {
    int64_t threshold = 1 + LOAD(tide.most_live) / MAX_LIVE_RECORDS, pooled[2] = {0};
    for (format_id page = 0, end = store_header->used_bytes; page < end; page += FORMAT_PAGE) {
        if (!store_pages[page / FORMAT_PAGE].site_owner) continue;
        const struct format_chunk *chunk = store_record(page);
        for (uint32_t i = 0, count = LOAD(chunk->count); i < count; i++)
            record_site(page + sizeof *chunk + i * sizeof(struct format_site), threshold, pooled);
    }
}

static void take(void *unused) {
    (void)unused;
    tide.count++;
    tide.events_at_census = LOAD(tide.events);
    record_live_blocks();
    holders_search(tide.count);
}

// Returns false if the census must wait. None is needed for a small part of the heap, or if one
// was taken within `freshness` events.
static bool request(uint64_t blocks, int64_t smallest_part, uint64_t freshness) {
    uint64_t events = LOAD(tide.events);
    if (events - tide.events_at_census < freshness || (int64_t)blocks < tide.live / smallest_part)
        return true;
    if (tide.count >= least(FREE_CENSUSES + events / EVENTS_PER_CENSUS, MAX_CENSUSES)) return false;
    lock_call(take, NULL);
    return true;
}

static void check_rise(uint8_t *level, uint64_t live) {
    unsigned height = *level & ~EBBED;
    if (live >= (uint64_t)FIRST_RISE << 3 * height && request(live, SMALLEST_RISING_PART, live))
        *level = height + 1;
}

// Objects often die before the heap's peak, and before their holder.
static void check_ebb(uint8_t *level, uint64_t live, uint64_t most_live) {
    bool is_falling = most_live >= FEWEST_BLOCKS && live < most_live - most_live / 32;
    if (is_falling && !(*level & EBBED) && request(live, SMALLEST_EBBING_PART, live / 4))
        *level |= EBBED;
}

static uint64_t change_tide(int64_t blocks, unsigned events) {
    ATOMIC_ADD(tide.events, events);
    int64_t live = ATOMIC_ADD(tide.live, blocks);
    if (live > tide.most_live) tide.most_live = live;
    return live < 0 ? 0 : live;
}

void census_note_birth(const struct heap *heap, struct site_ref at, uintptr_t address, size_t size,
                       unsigned weight) {
    uint64_t live = at.site->allocations - at.site->frees;
    bool site_keeps_blocks = 4 * live >= at.site->allocations || live >= FEWEST_BLOCKS / 4;
    if (size <= FORMAT_MAX_SMALL && site_keeps_blocks) holders_keep_specimen(heap, at, address);
    check_rise(&tide.level, change_tide(weight, weight));
    check_rise(&at.site->census_level, live);
}

void census_note_death(struct format_site *site, unsigned weight) {
    uint64_t live = change_tide(-(int64_t)weight, weight);
    if (site) check_ebb(&site->census_level, site->allocations - site->frees, site->most_live);
    check_ebb(&tide.level, live, tide.most_live);
}

void census_take_last(void) {
    if (tide.live >= FEWEST_BLOCKS && tide.events != tide.events_at_census) take(NULL);
}
