// What heapshape.h calls.
#include "preload/heap/count.h"
#include "preload/heapshape.h"
#include "preload/hooks/call.h"
#include "preload/system/kernel.h"
#include "preload/system/text.h"

struct pool {
    struct heap heap;
    char name[64];
};

// Numbers stay valid in a forked child, whose file must then be told their names again.
static INHERITED struct pool pools[FORMAT_LAYERS];
static bool is_named_in_file[FORMAT_LAYERS];
static struct record_list layers;

static struct heapshape_counters counters_of(const struct thread *thread) {
    const struct level *now = &thread->levels[0], *before = &thread->inherited;
    return (struct heapshape_counters){now->allocations - before->allocations,
                                       now->bytes - before->bytes, now->frees - before->frees,
                                       now->copied_bytes - before->copied_bytes};
}

static int read_counters(struct heapshape_counters *counters) {
    struct thread *thread = thread_enter();
    if (!thread) return 0;
    *counters = counters_of(thread);
    thread_leave(thread);
    return !(store_header->losses & (FORMAT_LOSS_OWN_MALLOC | FORMAT_LOSS_VALGRIND));
}

static void begin_region(struct heapshape_region *region) {
    if (read_counters(&region->start)) region->start_ns = kernel_time_ns(CLOCK_MONOTONIC);
}

// Interning takes the lock, so a thread remembers the names that it used last.
static struct format_region *find_region(struct thread *thread, const char *name) {
    format_id *text = &thread->region_names[(hash_pair((uintptr_t)name, 0) >> 32) % REGION_NAMES];
    if (!*text || strcmp(store_record(*text), name) != 0) *text = records_intern_text(name);
    if (!*text) return NULL;
    struct format_region sought = {.name = *text};
    format_id id =
        records_find(&thread->regions, FORMAT_REGION, &sought, sizeof sought.name, sizeof sought);
    return id ? store_record(id) : NULL;
}

// A region that began before a fork is the parent's.
static void end_region(const struct heapshape_region *region) {
    struct thread *thread = region->start_ns && region->name ? thread_enter() : NULL;
    if (!thread) return;
    uint64_t wall_ns = kernel_time_ns(CLOCK_MONOTONIC) - region->start_ns;
    struct heapshape_counters now = counters_of(thread);
    struct format_region *record =
        region->start_ns >= thread->seated_ns ? find_region(thread, region->name) : NULL;
    if (record) {
        record->entries++;
        record->wall_ns += wall_ns;
        record->allocations += now.allocations - region->start.allocations;
        record->bytes += now.bytes - region->start.bytes;
        record->copied_bytes += now.copied_bytes - region->start.copied_bytes;
    }
    thread_leave(thread);
}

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

static int open_pool(const char *name) {
    if (!process_is_recording()) return 0;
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
    if (!process_is_recording()) return NULL;
    if (UNLIKELY(!LOAD(is_named_in_file[layer]))) name_in_file(layer);
    return &pools[layer].heap;
}

// The pool has done the work already.
static void *give_back(void *block) { return block; }

#define POOL_CALL(heap, block) (&(struct call){give_back, {(uintptr_t)(block)}, heap, HOOK_FRAME()})

static void allocate_in_pool(int pool, void *block, size_t size) {
    const struct heap *heap = block ? heap_of(pool) : NULL;
    if (heap) call_allocate(POOL_CALL(heap, block), size);
}

static void free_in_pool(int pool, void *block) {
    const struct heap *heap = block ? heap_of(pool) : NULL;
    if (heap) call_release(POOL_CALL(heap, block), block);
}

static void resize_in_pool(int pool, void *old_block, void *new_block, size_t size) {
    const struct heap *heap = old_block || new_block ? heap_of(pool) : NULL;
    if (heap) call_resize(POOL_CALL(heap, new_block), old_block, size);
}

static void move_in_pool(int pool, void *old_block, void *new_block) {
    const struct heap *heap = new_block ? heap_of(pool) : NULL;
    struct thread *thread = heap ? thread_enter() : NULL;
    if (!thread) return;
    struct block block = block_map_take(heap, (uintptr_t)old_block);
    block.slot = (block.slot & ~SLOT_ODD) | slot_for(0, (uintptr_t)new_block, 0);
    if (block.slot & SLOT_SITE_MASK) count_placed_block(thread, heap, (uintptr_t)new_block, block);
    thread_leave(thread);
}

static void release_in_leaf(struct thread *thread, const struct leaf_info *info, uintptr_t start,
                            uintptr_t end) {
    size_t first = start > info->start ? (start - info->start + GRANULE - 1) / GRANULE : 0;
    for (size_t i = first; i < LEAF_SLOTS && info->start + i * GRANULE < end; i++)
        if (info->leaf->slots[i] & SLOT_SITE_MASK)
            count_release(thread, info->heap, info->start + i * GRANULE, 0);
}

static void release_in_pool(int pool, void *start, size_t size) {
    const struct heap *heap = heap_of(pool);
    struct thread *thread = heap ? thread_enter() : NULL;
    if (!thread) return;
    uintptr_t end = (uintptr_t)start + least(size, UINTPTR_MAX - (uintptr_t)start);
    for (const struct leaf_info *info = block_map_leaves(); info; info = info->next)
        if (info->heap == heap) release_in_leaf(thread, info, (uintptr_t)start, end);
    thread_leave(thread);
}

EXPORTED const struct heapshape_interface heapshape_interface_1 = {
    .read = read_counters,
    .region_begin = begin_region,
    .region_end = end_region,
    .pool = open_pool,
    .pool_alloc = allocate_in_pool,
    .pool_free = free_in_pool,
    .pool_resize = resize_in_pool,
    .pool_release = release_in_pool,
    .pool_move = move_in_pool,
};
