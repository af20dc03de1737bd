#include "preload/count/count.h"

#include "preload/count/population.h"
#include "preload/count/sample.h"

void count_settle(struct counter *counter, unsigned layer) {
    uint64_t live_bytes = balance_settle(&counter->balances[layer], layer);
    if (layer != 0) return;
    counter->due.tasks |= TASK_READ_CLOCK;
    counter->due.live_bytes = most(counter->due.live_bytes, live_bytes);
}

void count_taken_block(struct counter *counter, const struct heap *heap, struct block block) {
    format_id owner = slot_site(block.slot);
    bool is_own = store_pages[owner / FORMAT_PAGE].site_owner == counter;
    struct format_site *site =
        is_own ? store_record(owner) : site_of_remote(counter, owner, heap->layer).site;
    if (!site) return;
    if (!block.slot) {
        site->frees++;
        return;
    }
    count_out_of_site(counter, heap->layer, site, block.size);
    if (block.slot & SLOT_SAMPLED) sample_death(counter, heap, block, is_own);
}

// A block that is still in the map when its address comes back was freed behind our back. So was
// a wide block whose size is kept in that address's slot.
static void retire_stale_block(struct counter *counter, const struct heap *heap,
                               uintptr_t address) {
    uint64_t *slot = block_map_make(heap, address);
    if (!slot || !machine_is_set_before_write(slot)) return;
    if (!(*slot & SLOT_SITE_MASK)) {
        address -= GRANULE;
        slot = block_map_find(heap, address);
        uint64_t before = slot ? LOAD(*slot) : 0;
        if (!(before & SLOT_WIDE) || !(before & SLOT_SITE_MASK)) return;
    }
    count_taken_block(counter, heap, block_map_take(heap, address));
}

static void clear_place(struct counter *counter, const struct heap *heap, uintptr_t address,
                        size_t size) {
    retire_stale_block(counter, heap, address);
    if (size > FORMAT_MAX_SMALL) retire_stale_block(counter, heap, address + GRANULE);
}

void count_placed_block(struct counter *counter, const struct heap *heap, uintptr_t address,
                        struct block block) {
    clear_place(counter, heap, address, block.size);
    if (!block_map_put(heap, address, block)) store_mark_loss(FORMAT_LOSS_MEMORY);
}

void count_notable_allocation(struct counter *counter, const struct heap *heap, struct site_ref at,
                              uintptr_t address, size_t size, uint64_t flags) {
    bool is_wide = size > FORMAT_MAX_SMALL;
    clear_place(counter, heap, address, size);
    count_in_site(counter, heap->layer, at.site, size);
    if (at.site->bytes > INT64_MAX) store_mark_loss(FORMAT_LOSS_OVERFLOW);
    bool is_sampled = at.site->until_sample == 0, is_largest = size > at.site->max_size;
    flags |= sample_birth(counter, heap, at, address, size) | (is_wide ? SLOT_WIDE : 0);
    struct block block = {slot_for(at.id, address, is_wide ? 0 : size) | flags, size};
    if (!block_map_put(heap, address, block)) store_mark_loss(FORMAT_LOSS_MEMORY);
    if (is_sampled) {
        counter->due.tasks |= TASK_NOTE_BIRTH;
        counter->due.sampled =
            (struct sampled_block){heap, address, block, 0, population_site_retains(at.site)};
    }
    if ((is_sampled || is_largest || at.site->growth_credit) && !(flags & SLOT_GROWN))
        growth_watch(&counter->growth, at.site,
                     (struct watch){address, size, counter_now(counter, heap), at.id, heap->index});
}

void count_notable_release(struct counter *counter, const struct heap *heap, uintptr_t address,
                           const struct hook_frame *freer) {
    struct block block = block_map_take(heap, address);
    if (freer && (counter->growth.watched_frees || block.slot & SLOT_WIDE)) {
        struct release release = {heap, address, block, freer->return_address,
                                  counter_now(counter, heap)};
        growth_check_release(&counter->growth, &release, &counter->due.copy);
        if (counter->due.copy.site) counter->due.tasks |= TASK_CHECK_COPY;
    }
    if (block.slot & SLOT_SAMPLED) {
        // A runtime's own frames would be missing from the stack.
        if (freer && !heap->find_site) site_note_release(counter, slot_site(block.slot), freer);
        counter->due.tasks |= TASK_NOTE_DEATH;
        counter->due.sampled = (struct sampled_block){heap, address, .block = block};
    }
    count_taken_block(counter, heap, block);
}
