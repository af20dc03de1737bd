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
#ifndef HEAPSHAPE_COUNT_BALANCE_H
#define HEAPSHAPE_COUNT_BALANCE_H

#include "preload/format.h"
#include "preload/system/compiler.h"

// One thread's part in one layer's counts.
struct balance {
    int64_t live;
    int64_t floor;
    int64_t ceiling;
    int64_t solo_ceiling;
    uint64_t allocations; // also the clock for lifetimes
    uint64_t bytes;
    uint64_t frees;
    struct format_peak *peak; // the layer's, in the file's header

    uint64_t copied_bytes;
    int64_t claim;   // this thread's part of the sum of all claims
    int64_t counted; // `live` when all threads were last counted
    int64_t margin;  // how wide a range to ask for next
    struct balance *next_open;
    bool is_open; // the range is not empty, and so must be closed for a count
};

// Gives a balance that has left its range a new one. Returns an estimate of all threads' live
// bytes, which errs low.
uint64_t balance_settle(struct balance *balance, unsigned layer);

// The live bytes of all threads together. Needs the lock.
uint64_t balance_count_all(unsigned layer);

// Precedes any change of a site's live bytes: the first after a new peak saves its share.
HOT void balance_save_share(const struct balance *balance, struct format_site *site) {
    uint32_t epoch = __atomic_load_n(&balance->peak->epoch, __ATOMIC_RELAXED);
    if (LIKELY(site->peak_epoch == epoch)) return;
    site->bytes_at_peak = (int64_t)(site->bytes - site->freed_bytes);
    site->peak_epoch = epoch;
}

// These two return false if the balance has left its range, and must be settled at once. A rise
// follows the change of the site and a fall precedes it, so the sites' shares hold every block
// that a count has seen.
HOT bool balance_rise(struct balance *balance, size_t size) {
    balance->allocations++;
    balance->bytes += size;
    int64_t live = balance->live += (int64_t)size;
    COMPILER_BARRIER();
    if (LIKELY(live <= balance->ceiling)) return true;
    if (UNLIKELY(live > balance->solo_ceiling)) return false;
    balance->peak->bytes = balance->ceiling = live;
    balance->peak->epoch++;
    return true;
}

HOT bool balance_fall(struct balance *balance, size_t size) {
    balance->frees++;
    int64_t live = balance->live -= (int64_t)size;
    COMPILER_BARRIER();
    return LIKELY(live >= balance->floor);
}

#endif
