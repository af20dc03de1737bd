#include "preload/allocators/resize.h"

#include "preload/allocators/allocator.h"

// glibc tries mremap on a mapped chunk, and copies if that fails, as it does once part of the
// block has been given other protection or advice. The failure shows only in errno.
void resize_begin(struct resize *resize, const struct heap *heap, void *block, size_t size) {
    *resize = (struct resize){(uintptr_t)block, block_map_take(heap, (uintptr_t)block), size,
                              .first_generation = process.first_generation};
    if (heap->backing) block = (void *)heap->backing(block, resize->old.size);
    if (heap->layer != 0 || !block) return;
    if (!resize->old.slot && allocator.usable_size) resize->old.size = allocator.usable_size(block);
    resize->may_remap = allocator.is_glibc && glibc_is_mapped(block) &&
                        size + 3 * sizeof(size_t) > glibc_chunk_size(block);
    if (resize->may_remap) {
        resize->saved_errno = errno;
        errno = 0;
    }
}

static enum format_move find_move(const struct resize *resize, const void *result) {
    if ((uintptr_t)result == resize->old_address) return FORMAT_IN_PLACE;
    return resize->may_remap ? FORMAT_REMAPPED : FORMAT_COPIED;
}

void resize_end(struct counter *counter, const struct heap *heap, const struct resize *resize,
                struct site_ref at, void *result) {
    struct block old = resize->old;
    if (!result && resize->size) {
        if (old.slot) block_map_put(heap, resize->old_address, old);
        return;
    }
    enum format_move move = result ? find_move(resize, result) : FORMAT_IN_PLACE;
    count_taken_block(counter, heap, old);
    if (!at.site) return;
    bool has_grown = resize->size > old.size || (resize->size == old.size && old.slot & SLOT_GROWN);
    uintptr_t address = (uintptr_t)result;
    count_allocation(counter, heap, block_map_guess_place(heap, address), at, address, resize->size,
                     has_grown ? SLOT_GROWN : 0);
    growth_record(&counter->growth, old, at.id, resize->size, move);
    if (move == FORMAT_COPIED)
        counter->balances[heap->layer].copied_bytes += least(old.size, resize->size);
}
