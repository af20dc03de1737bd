// Each layer's live bytes and their peak, with no write to shared memory on the common path.
//
// A thread's `live` is what it allocated less what it freed. It may move freely between `floor` and
// `ceiling`, since the thread has claimed the bytes up to the ceiling, and the rule is that
//
//     the sum of all claims <= the peak + a tolerance
//
// So no higher peak can pass unseen, however many threads there are. A thread that would break the
// rule takes every unused claim back and counts what is live, which may raise the peak. A lone
// thread needs no tolerance: up to `solo_ceiling` it raises the peak by itself.
#ifndef HEAPSHAPE_HEAP_LEVEL_H
#define HEAPSHAPE_HEAP_LEVEL_H

#include "preload/thread.h"

// For a thread whose live bytes have left its range.
void level_settle(struct thread *thread, unsigned layer);

// The live bytes of all threads together. Needs the lock.
uint64_t level_count(unsigned layer);

// Precedes any change of a site's live bytes: the first after a new peak saves its share.
HOT void level_save_share(const struct thread *thread, unsigned layer, struct format_site *site) {
    uint32_t epoch = __atomic_load_n(&thread->peaks[layer].epoch, __ATOMIC_RELAXED);
    if (LIKELY(site->peak_epoch == epoch)) return;
    site->bytes_at_peak = (int64_t)(site->bytes - site->freed_bytes);
    site->peak_epoch = epoch;
}

// A rise follows the change of the site and a fall precedes it, so the sites' shares hold every
// block that a count has seen.
HOT void level_rise(struct thread *thread, unsigned layer, size_t size) {
    struct level *level = &thread->levels[layer];
    level->allocations++;
    level->bytes += size;
    int64_t live = level->live += (int64_t)size;
    COMPILER_BARRIER();
    if (LIKELY(live <= level->ceiling)) return;
    if (live > level->solo_ceiling) {
        level_settle(thread, layer);
        return;
    }
    thread->peaks[layer].bytes = level->ceiling = live;
    thread->peaks[layer].epoch++;
}

HOT void level_fall(struct thread *thread, unsigned layer, size_t size) {
    struct level *level = &thread->levels[layer];
    level->frees++;
    int64_t live = level->live -= (int64_t)size;
    COMPILER_BARRIER();
    if (UNLIKELY(live < level->floor)) level_settle(thread, layer);
}

#endif
