// Counts one allocation or release. The caller has entered `counter`.
//
// Those that return a bool say whether work may now be due; see `struct due`. It is a constant on
// the common path, which thus pays nothing for it.
#ifndef HEAPSHAPE_COUNT_COUNT_H
#define HEAPSHAPE_COUNT_COUNT_H

#include "preload/count/site.h"

// The rare halves of the functions below. A block is notable if it is sampled, wide, of a new size,
// another thread's, or watched for growth, or if its slot is not where it was first sought.
void count_settle(struct counter *counter, unsigned layer);
void count_notable_allocation(struct counter *counter, const struct heap *heap, struct site_ref at,
                              uintptr_t address, size_t size, uint64_t flags);
void count_notable_release(struct counter *counter, const struct heap *heap, uintptr_t address,
                           const struct hook_frame *freer);

// For a block that was taken from the map, or that was not in it.
void count_taken_block(struct counter *counter, const struct heap *heap, struct block block);

// Enters a block in the map, retiring any that was left in its way.
void count_placed_block(struct counter *counter, const struct heap *heap, uintptr_t address,
                        struct block block);

HOT bool count_in_site(struct counter *counter, unsigned layer, struct format_site *site,
                       size_t size) {
    INVARIANT(counter->thread.gate == GATE_BUSY && !site->is_remote);
    struct balance *balance = &counter->balances[layer];
    balance_save_share(balance, site);
    site->allocations++;
    site->bytes += size;
    site->most_live = most(site->most_live, (uint32_t)(site->allocations - site->frees));
    if (balance_rise(balance, size)) return false;
    count_settle(counter, layer);
    return true;
}

HOT bool count_out_of_site(struct counter *counter, unsigned layer, struct format_site *site,
                           size_t size) {
    INVARIANT(counter->thread.gate == GATE_BUSY);
    INVARIANT(site->is_remote ||
              (site->frees < site->allocations && size <= site->bytes - site->freed_bytes));
    struct balance *balance = &counter->balances[layer];
    bool is_in_range = balance_fall(balance, size);
    if (!is_in_range) count_settle(counter, layer);
    balance_save_share(balance, site);
    site->frees++;
    site->freed_bytes += size;
    return !is_in_range;
}

// `flags` is 0 or SLOT_GROWN.
HOT bool count_allocation(struct counter *counter, const struct heap *heap, struct guess place,
                          struct site_ref at, uintptr_t address, size_t size, uint64_t flags) {
    struct format_site *site = at.site;
    if (UNLIKELY(!site)) return false;
    INVARIANT(store_pages[at.id / FORMAT_PAGE].site_owner == counter &&
              site == store_record(at.id));
    if (UNLIKELY(--site->until_sample == 0) || UNLIKELY(size > site->max_size) ||
        UNLIKELY(size < site->min_size) || UNLIKELY(machine_is_set_before_write(place.slot))) {
        count_notable_allocation(counter, heap, at, address, size, flags);
        return true;
    }
    __atomic_store_n(place.slot, slot_for(at.id, address, size) | flags, __ATOMIC_RELAXED);
    if (!place.leaf) __builtin_unreachable(); // without one, the slot is full
    leaf_touch(place.leaf, address);
    bool is_due = count_in_site(counter, heap->layer, site, size);
    if (UNLIKELY(site->growth_credit) && !flags)
        growth_watch(&counter->growth, site,
                     (struct watch){address, size, counter_now(counter, heap), at.id, heap->index});
    return is_due;
}

// Must precede the real free: another thread can get the address at once. `freer` is NULL for a
// block that goes with many others, and so was not an array's old storage.
HOT bool count_release(struct counter *counter, const struct heap *heap, uintptr_t address,
                       const struct hook_frame *freer) {
    uint64_t *slot = block_map_guess(heap, address);
    if (LIKELY(slot)) {
        uint64_t value = *slot;
        const struct store_page *page = &store_pages[slot_site(value) / FORMAT_PAGE];
        if (LIKELY(page->site_owner == counter) &&
            LIKELY(!((value & (SLOT_WIDE | SLOT_SAMPLED)) | counter->growth.watched_frees))) {
            *slot = 0;
            return count_out_of_site(counter, heap->layer, store_record(slot_site(value)),
                                     slot_size(value));
        }
    }
    count_notable_release(counter, heap, address, freer);
    return true;
}

#endif
