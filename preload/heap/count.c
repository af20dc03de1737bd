#include "preload/heap/count.h"

#include "preload/evidence/growth.h"
#include "preload/evidence/sample.h"

void count_taken_block(struct thread *thread, const struct heap *heap, struct block block) {
    format_id owner = slot_site(block.slot);
    bool is_own = store_pages[owner / FORMAT_PAGE].site_owner == thread;
    struct format_site *site =
        is_own ? store_record(owner) : site_of_remote(thread, owner, heap->layer).site;
    if (!site) return;
    if (!block.slot) {
        site->frees++;
        return;
    }
    count_out_of_site(thread, heap->layer, site, block.size);
    if (block.slot & SLOT_SAMPLED) sample_death(thread, heap, block, is_own);
}

// A block that is still in the map when its address comes back was freed behind our back. So was
// a wide block whose size is kept in that address's slot.
static void retire_stale_block(struct thread *thread, const struct heap *heap, uintptr_t address) {
    uint64_t *slot = block_map_make(heap, address);
    if (!slot || !machine_is_set_before_write(slot)) return;
    if (!(*slot & SLOT_SITE_MASK)) {
        address -= GRANULE;
        slot = block_map_find(heap, address);
        uint64_t before = slot ? LOAD(*slot) : 0;
        if (!(before & SLOT_WIDE) || !(before & SLOT_SITE_MASK)) return;
    }
    count_taken_block(thread, heap, block_map_take(heap, address));
}

static void clear_place(struct thread *thread, const struct heap *heap, uintptr_t address,
                        size_t size) {
    retire_stale_block(thread, heap, address);
    if (size > FORMAT_MAX_SMALL) retire_stale_block(thread, heap, address + GRANULE);
}

void count_placed_block(struct thread *thread, const struct heap *heap, uintptr_t address,
                        struct block block) {
    clear_place(thread, heap, address, block.size);
    if (!block_map_put(heap, address, block)) store_mark_loss(FORMAT_LOSS_MEMORY);
}

void count_notable_allocation(struct thread *thread, const struct heap *heap, struct site_ref at,
                              uintptr_t address, size_t size, uint64_t flags) {
    bool is_wide = size > FORMAT_MAX_SMALL;
    clear_place(thread, heap, address, size);
    count_in_site(thread, heap->layer, at.site, size);
    if (at.site->bytes > INT64_MAX) store_mark_loss(FORMAT_LOSS_OVERFLOW);
    bool is_due = at.site->until_sample == 0, is_largest = size > at.site->max_size;
    flags |= sample_birth(thread, heap, at, address, size) | (is_wide ? SLOT_WIDE : 0);
    struct block block = {slot_for(at.id, address, is_wide ? 0 : size) | flags, size};
    if (!block_map_put(heap, address, block)) store_mark_loss(FORMAT_LOSS_MEMORY);
    if ((is_due || is_largest || at.site->growth_credit) && !(flags & SLOT_GROWN))
        growth_watch(thread, heap, at, address, size);
}

void count_notable_release(struct thread *thread, const struct heap *heap, uintptr_t address,
                           freer_address freer) {
    struct block block = block_map_take(heap, address);
    if (freer && (thread->watched_frees || block.slot & SLOT_WIDE))
        growth_check_free(thread, heap, address, block, freer);
    count_taken_block(thread, heap, block);
}
