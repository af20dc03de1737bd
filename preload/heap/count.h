// Counts one allocation or release. The caller has entered `thread`.
#ifndef HEAPSHAPE_HEAP_COUNT_H
#define HEAPSHAPE_HEAP_COUNT_H

#include "preload/evidence/growth.h"
#include "preload/heap/level.h"
#include "preload/heap/site.h"

// Who freed a block, for telling whether it was an array's old storage; 0 if it cannot have been.
typedef uintptr_t freer_address;

// The rare halves of the two functions below.
void count_notable_allocation(struct thread *thread, const struct heap *heap, struct site_ref at,
                              uintptr_t address, size_t size, uint64_t flags);
void count_notable_release(struct thread *thread, const struct heap *heap, uintptr_t address,
                           freer_address freer);

// For a block that was taken from the map, or that was not in it.
void count_taken_block(struct thread *thread, const struct heap *heap, struct block block);

// Enters a block in the map, retiring any that was left in its way.
void count_placed_block(struct thread *thread, const struct heap *heap, uintptr_t address,
                        struct block block);

HOT void count_in_site(struct thread *thread, unsigned layer, struct format_site *site,
                       size_t size) {
    level_save_share(thread, layer, site);
    site->allocations++;
    site->bytes += size;
    site->most_live = most(site->most_live, (uint32_t)(site->allocations - site->frees));
    level_rise(thread, layer, size);
}

HOT void count_out_of_site(struct thread *thread, unsigned layer, struct format_site *site,
                           size_t size) {
    level_fall(thread, layer, size);
    level_save_share(thread, layer, site);
    site->frees++;
    site->freed_bytes += size;
}

// `flags` is 0 or SLOT_GROWN.
HOT void count_allocation(struct thread *thread, const struct heap *heap, struct site_ref at,
                          uintptr_t address, size_t size, uint64_t flags) {
    struct format_site *site = at.site;
    if (UNLIKELY(!site)) return;
    struct leaf *leaf = block_map_guess_leaf(heap, address);
    uint64_t *slot = leaf ? leaf_slot(leaf, address) : NULL;
    if (UNLIKELY(--site->until_sample == 0) || UNLIKELY(size > site->max_size) ||
        UNLIKELY(size < site->min_size) || UNLIKELY(!slot) ||
        UNLIKELY(machine_is_set_before_write(slot))) {
        count_notable_allocation(thread, heap, at, address, size, flags);
        return;
    }
    leaf_write(leaf, address, slot_for(at.id, address, size) | flags);
    count_in_site(thread, heap->layer, site, size);
    if (UNLIKELY(site->growth_credit) && !flags) growth_watch(thread, heap, at, address, size);
}

// Must precede the real free: another thread can get the address at once.
HOT void count_release(struct thread *thread, const struct heap *heap, uintptr_t address,
                       freer_address freer) {
    uint64_t *slot = block_map_guess(heap, address);
    if (LIKELY(slot)) {
        uint64_t value = *slot;
        const struct store_page *page = &store_pages[slot_site(value) / FORMAT_PAGE];
        if (LIKELY(page->site_owner == thread) &&
            LIKELY(!((value & (SLOT_WIDE | SLOT_SAMPLED)) | thread->watched_frees))) {
            *slot = 0;
            count_out_of_site(thread, heap->layer, store_record(slot_site(value)),
                              slot_size(value));
            return;
        }
    }
    count_notable_release(thread, heap, address, freer);
}

#endif
