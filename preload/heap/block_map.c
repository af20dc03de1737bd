#include "preload/heap/block_map.h"

#include <sys/mman.h>

#include "preload/system/kernel.h"
#include "preload/system/lock.h"
#include "preload/system/memory.h"

enum { SLOT_PAGES = LEAF_SLOTS * sizeof(uint64_t) / PAGE };

struct leaf_entry leaf_table[LEAF_TABLE_SIZE];

static struct leaf_info *leaves;
static size_t leaf_count;

// The entry for `key`, or the empty one where it belongs.
static struct leaf_entry *entry_for(uint64_t key) {
    size_t i = key % LEAF_TABLE_SIZE;
    for (uint64_t held; (held = LOAD(leaf_table[i].key)) != key && held;)
        i = (i + 1) % LEAF_TABLE_SIZE;
    return &leaf_table[i];
}

HOT struct leaf *find_leaf(const struct heap *heap, uintptr_t address) {
    uint64_t key = leaf_key(heap, address);
    const struct leaf_entry *entry = entry_for(key);
    return LOAD(entry->key) == key ? entry->leaf : NULL;
}

static size_t resident_pages(struct leaf *leaf) {
    unsigned char is_resident[SLOT_PAGES] = {0};
    KERNEL(mincore, leaf, sizeof leaf->slots, is_resident);
    size_t pages = 0;
    for (size_t i = 0; i < SLOT_PAGES; i++) pages += is_resident[i] & 1;
    return pages;
}

static COLD struct leaf *add_leaf(const struct heap *heap, uintptr_t address) {
    if (leaf_count >= (size_t)LEAF_TABLE_SIZE / 4 * 3) return NULL;
    struct leaf *leaf = kernel_map(sizeof *leaf);
    struct leaf_info *info = leaf ? memory_allocate(sizeof *info) : NULL;
    if (!info) return NULL;
    // A child owns none of these blocks, and the fork is spared the page tables.
    KERNEL(madvise, leaf, sizeof *leaf, MADV_WIPEONFORK);
    KERNEL(madvise, leaf, sizeof *leaf, MADV_NOHUGEPAGE);
    uintptr_t start = round_down(address, 1 << LEAF_SHIFT) + (address & heap->plane_mask);
    *info = (struct leaf_info){leaf, heap, start, leaves};
    PUBLISH(leaves, info);
    leaf_count++;
    uint64_t key = leaf_key(heap, address);
    struct leaf_entry *entry = entry_for(key);
    entry->leaf = leaf;
    PUBLISH(entry->key, key);
    return leaf;
}

HOT struct leaf *make_leaf(const struct heap *heap, uintptr_t address) {
    struct leaf *leaf = find_leaf(heap, address);
    if (LIKELY(leaf)) return leaf;
    lock_acquire();
    if (!(leaf = find_leaf(heap, address))) leaf = add_leaf(heap, address);
    lock_release();
    return leaf;
}

uint64_t *block_map_search(const struct heap *heap, uintptr_t address) {
    struct leaf *leaf = find_leaf(heap, address);
    return leaf ? leaf_slot(leaf, address) : NULL;
}

uint64_t *block_map_extend(const struct heap *heap, uintptr_t address) {
    struct leaf *leaf = make_leaf(heap, address);
    return leaf ? leaf_slot(leaf, address) : NULL;
}

bool block_map_put(const struct heap *heap, uintptr_t address, struct block block) {
    struct leaf *leaf = make_leaf(heap, address);
    if (!leaf) return false;
    if (block.slot & SLOT_WIDE) {
        uint64_t *size = block_map_make(heap, address + GRANULE);
        if (!size) return false;
        *size = (uint64_t)block.size << SLOT_SITE_BITS;
        uint8_t *levels = &leaf->wide_levels[address / PAGE % LEAF_PAGES];
        uint8_t level = 1 << block_map_wide_level(block.size);
        if (!(*levels & level)) *levels |= level;
    }
    PUBLISH(*leaf_slot(leaf, address), block.slot);
    return true;
}

const struct leaf_info *block_map_leaves(void) { return LOAD(leaves); }

uint64_t block_map_resident_bytes(void) {
    uint64_t pages = 0;
    for (const struct leaf_info *info = leaves; info; info = info->next)
        pages += resident_pages(info->leaf);
    return pages * PAGE;
}

void block_map_unmap(void) {
    for (const struct leaf_info *info = leaves; info; info = info->next)
        KERNEL(munmap, info->leaf, sizeof *info->leaf);
}
