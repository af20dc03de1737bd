#include "preload/count/block_map.h"

#include <sys/mman.h>

#include "preload/system/kernel.h"
#include "preload/system/lock.h"
#include "preload/system/mapping.h"
#include "preload/system/memory.h"

enum { PAGES_AHEAD = 16 };

struct leaf_entry leaf_table[LEAF_TABLE_SIZE];

INHERITED uint64_t block_map_full_slot = UINT64_MAX;

static struct leaf_info *leaves;
static size_t leaf_count;
static struct leaf *spare_leaves;
static size_t spare_count;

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

// A mapping for each leaf, between those of large blocks, would use up vm.max_map_count.
static bool map_spare_leaves(void) {
    size_t count = 1 + leaf_count / 8, size = count * sizeof *spare_leaves;
    if (!(spare_leaves = mapping_add(size))) return false;
    spare_count = count;
    // A child owns none of these blocks, and the fork is spared the page tables.
    KERNEL(madvise, spare_leaves, size, MADV_WIPEONFORK);
    KERNEL(madvise, spare_leaves, size, MADV_NOHUGEPAGE);
    return true;
}

static COLD struct leaf *add_leaf(const struct heap *heap, uintptr_t address) {
    INVARIANT(lock_is_held() && heap->index < HEAP_LIMIT);
    if (leaf_count >= (size_t)LEAF_TABLE_SIZE / 4 * 3) return NULL;
    bool is_first_mapped = !spare_count;
    struct leaf_info *info =
        spare_count || map_spare_leaves() ? memory_allocate(sizeof *info) : NULL;
    if (!info) return NULL;
    struct leaf *leaf = spare_leaves++;
    spare_count--;
    uintptr_t start = round_down(address, 1 << LEAF_SHIFT) + (address & heap->plane_mask);
    *info = (struct leaf_info){leaf, heap, start, leaves, is_first_mapped};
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

// A heap that grows touches one page of slots after another, and one call costs less than their
// faults.
static void fault_in_ahead(struct leaf *leaf, uintptr_t address) {
    size_t page = leaf_slot_page(address), next = page + 1;
    if (page < 2 || next + PAGES_AHEAD > SLOT_PAGES || leaf->is_touched[next] ||
        !leaf->is_touched[page - 1] || !leaf->is_touched[page - 2])
        return;
    KERNEL(madvise, (char *)leaf->slots + next * PAGE, PAGES_AHEAD * PAGE, MADV_POPULATE_WRITE);
    for (size_t i = 0; i < PAGES_AHEAD; i++) leaf->is_touched[next + i] = true;
}

bool block_map_put(const struct heap *heap, uintptr_t address, struct block block) {
    struct leaf *leaf = make_leaf(heap, address);
    if (!leaf) return false;
    if (block.slot & SLOT_WIDE) {
        struct leaf *next = make_leaf(heap, address + GRANULE);
        if (!next) return false;
        leaf_write(next, address + GRANULE, (uint64_t)block.size << SLOT_SITE_BITS);
        uint8_t *bands = &leaf->wide_bands[address / PAGE % LEAF_PAGES];
        uint8_t band = 1 << block_map_wide_band(block.size);
        if (!(*bands & band)) *bands |= band;
    } else {
        fault_in_ahead(leaf, address);
    }
    COMPILER_BARRIER();
    leaf_write(leaf, address, block.slot);
    return true;
}

const struct leaf_info *block_map_leaves(void) { return LOAD(leaves); }

uint64_t block_map_resident_bytes(void) {
    uint64_t pages = leaf_count; // the last page of each
    for (const struct leaf_info *info = leaves; info; info = info->next)
        for (size_t i = 0; i < SLOT_PAGES; i++) pages += info->leaf->is_touched[i];
    return pages * PAGE;
}

void block_map_unmap(void) {
    for (const struct leaf_info *info = leaves; info; info = info->next)
        if (info->is_first_mapped) mapping_remove(info->leaf);
}
