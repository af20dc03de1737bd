#include "preload/entry/pools.h"

#include "preload/allocators/call.h"
#include "preload/entry/recording.h"
#include "preload/system/text.h"

struct pool {
    struct heap heap;
    char name[64];
};

// Numbers stay valid in a forked child, whose file must then be told their names again.
static INHERITED struct pool pools[FORMAT_LAYERS];
static bool is_named_in_file[FORMAT_LAYERS];
static struct record_list layers;

static size_t footprint_without_overhead(const void *block, size_t size) {
    (void)block;
    return size;
}

static int find_or_add_pool(const char *name) {
    for (int layer = 1; layer < FORMAT_LAYERS; layer++) {
        struct pool *pool = &pools[layer];
        if (!pool->heap.layer) {
            text_copy(pool->name, sizeof pool->name, name);
            pool->heap = (struct heap){HEAP_FIRST_POOL + layer, layer, ANY_ALIGNMENT,
                                       .footprint = footprint_without_overhead};
        }
        if (strncmp(pool->name, name, sizeof pool->name - 1) == 0) return layer;
    }
    store_mark_loss(FORMAT_LOSS_LAYERS);
    return 0;
}

int pools_open(const char *name) {
    if (!recording_is_on()) return 0;
    lock_acquire();
    int layer = find_or_add_pool(name ? name : "");
    lock_release();
    return layer;
}

static COLD void name_in_file(int layer) {
    lock_acquire();
    struct format_layer record = {layer, records_intern_text(pools[layer].name)};
    if (!is_named_in_file[layer] && record.name)
        records_append(&layers, FORMAT_LAYER, &record, sizeof record);
    PUBLISH(is_named_in_file[layer], true);
    lock_release();
}

// NULL if there is nothing to do.
static const struct heap *heap_of(int layer) {
    if (layer <= 0 || layer >= FORMAT_LAYERS || !pools[layer].heap.layer) return NULL;
    if (!recording_is_on()) return NULL;
    if (UNLIKELY(!LOAD(is_named_in_file[layer]))) name_in_file(layer);
    return &pools[layer].heap;
}

// The pool has done the work already.
static void *give_back(void *block) { return block; }

#define POOL_CALL(heap, block) (&(struct call){give_back, {(uintptr_t)(block)}, heap, HOOK_FRAME()})

void pools_allocate(int pool, void *block, size_t size) {
    const struct heap *heap = block ? heap_of(pool) : NULL;
    if (heap) call_allocate_shared(POOL_CALL(heap, block), size);
}

void pools_free(int pool, void *block) {
    const struct heap *heap = block ? heap_of(pool) : NULL;
    if (heap) call_release_shared(POOL_CALL(heap, block), block);
}

void pools_resize(int pool, void *old_block, void *new_block, size_t size) {
    const struct heap *heap = old_block || new_block ? heap_of(pool) : NULL;
    if (heap) call_resize(POOL_CALL(heap, new_block), old_block, size);
}

void pools_move(int pool, void *old_block, void *new_block) {
    const struct heap *heap = new_block ? heap_of(pool) : NULL;
    struct counter *counter = heap ? counter_enter() : NULL;
    if (!counter) return;
    struct block block = block_map_take(heap, (uintptr_t)old_block);
    block.slot = (block.slot & ~SLOT_ODD) | slot_for(0, (uintptr_t)new_block, 0);
    if (block.slot & SLOT_SITE_MASK) count_placed_block(counter, heap, (uintptr_t)new_block, block);
    survey_if_due(counter, 0);
    counter_leave(counter);
}

static void release_in_leaf(struct counter *counter, const struct leaf_info *info, uintptr_t start,
                            uintptr_t end) {
    size_t first = start > info->start ? (start - info->start + GRANULE - 1) / GRANULE : 0;
    for (size_t i = first; i < LEAF_SLOTS && info->start + i * GRANULE < end; i++)
        if (info->leaf->slots[i] & SLOT_SITE_MASK &&
            count_release(counter, info->heap, info->start + i * GRANULE, NULL))
            survey_if_due(counter, 0);
}

void pools_release(int pool, void *start, size_t size) {
    const struct heap *heap = heap_of(pool);
    struct counter *counter = heap ? counter_enter() : NULL;
    if (!counter) return;
    uintptr_t end = (uintptr_t)start + least(size, UINTPTR_MAX - (uintptr_t)start);
    for (const struct leaf_info *info = block_map_leaves(); info; info = info->next)
        if (info->heap == heap) release_in_leaf(counter, info, (uintptr_t)start, end);
    counter_leave(counter);
}
