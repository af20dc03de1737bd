// Each layer's live bytes and their peak. The peak is exact with one thread. With more, each may
// hold back LEVEL_BATCH bytes, so that none writes to shared memory on every call.
#ifndef HEAPSHAPE_HEAP_LEVEL_H
#define HEAPSHAPE_HEAP_LEVEL_H

#include "preload/thread.h"

enum { LEVEL_BATCH = 32 << 10 };

void level_settle(struct thread *thread, unsigned layer);
uint64_t level_live_bytes(unsigned layer);

// Precedes any change of a site's live bytes: the first after a new peak saves its share.
HOT void level_save_share(const struct thread *thread, unsigned layer, struct format_site *site) {
    uint32_t epoch = __atomic_load_n(&thread->peaks[layer].epoch, __ATOMIC_RELAXED);
    if (LIKELY(site->peak_epoch == epoch)) return;
    site->bytes_at_peak = (int64_t)(site->bytes - site->freed_bytes);
    site->peak_epoch = epoch;
}

HOT void level_rise(struct thread *thread, unsigned layer, size_t size) {
    struct level *level = &thread->levels[layer];
    level->allocations++;
    level->bytes += size;
    level->drift += (int64_t)size;
    if (LIKELY(level->drift <= level->limit)) return;
    if (level->drift >= LEVEL_BATCH || store_header->state & FORMAT_THREADED) {
        level_settle(thread, layer);
        return;
    }
    // Alone, and below the batch size, `limit` is the distance to the peak.
    thread->peaks[layer].bytes += level->drift - level->limit;
    thread->peaks[layer].epoch++;
    level->limit = level->drift;
}

HOT void level_fall(struct thread *thread, unsigned layer, size_t size) {
    struct level *level = &thread->levels[layer];
    level->frees++;
    level->drift -= (int64_t)size;
    if (UNLIKELY(level->drift < -LEVEL_BATCH)) level_settle(thread, layer);
}

#endif
