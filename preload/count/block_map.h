// What is known of each live block, in a shadow of the address space. The heap stays as it is.
//
// A plane of the map has one 8-byte slot for each 32 bytes, and glibc's blocks, which are at least
// that far apart, share one plane. Other allocators get a plane for each address modulo 32.
// A slot belongs to whoever owns its block, so no lock is needed.
#ifndef HEAPSHAPE_COUNT_BLOCK_MAP_H
#define HEAPSHAPE_COUNT_BLOCK_MAP_H

#include "preload/count/heap.h"

// A slot, from the lowest bit: site, size, flags, sample grade, birth. A wide block's size is in
// the following slot, which the block covers, above site bits that are 0.
enum {
    SLOT_SITE_BITS = 24,
    SLOT_SAMPLE_SHIFT = 38,
    SLOT_BIRTH_SHIFT = 40,
};
#define SLOT_SITE_MASK ((1ULL << SLOT_SITE_BITS) - 1)
#define SLOT_WIDE (1ULL << 35)
#define SLOT_ODD (1ULL << 36)   // the address is 16 past the granule's
#define SLOT_GROWN (1ULL << 37) // the block replaced a smaller one of the same array
#define SLOT_SAMPLED (3ULL << SLOT_SAMPLE_SHIFT)

enum {
    LEAF_SHIFT = 23,
    LEAF_SLOTS = (1 << LEAF_SHIFT) / GRANULE,
    LEAF_PAGES = (1 << LEAF_SHIFT) / PAGE,
    SLOT_PAGES = LEAF_SLOTS * sizeof(uint64_t) / PAGE,
};
enum { LEAF_TABLE_SIZE = 1 << 16, WIDE_BANDS = 5 };

static_assert(FORMAT_MAX_FILE / sizeof(struct format_site) <= 1 << SLOT_SITE_BITS,
              "a slot must be able to name every site");
static_assert((FORMAT_MAX_SMALL + 1ULL) << SLOT_SITE_BITS == SLOT_WIDE,
              "a small block's size fills the bits between the site and the flags");
static_assert(SLOT_ODD == 16ULL << 32, "slot_for shifts an address bit into this flag");
static_assert(FORMAT_MAX_SMALL >= 2 * GRANULE, "a wide block must cover the following slot");
static_assert(WIDE_BANDS <= 8, "a byte has a bit for each band");

// The shadow of 8 MiB of one plane. Only its touched pages cost memory.
struct leaf {
    uint64_t slots[LEAF_SLOTS];
    uint8_t wide_bands[LEAF_PAGES]; // bit n: a wide block of band n may start in this page
    bool is_touched[SLOT_PAGES]; // for each page of `slots`; a sandbox may forbid asking the kernel
} __attribute__((aligned(PAGE)));

struct leaf_entry {
    uint64_t key; // 0 while empty
    struct leaf *leaf;
};

struct leaf_info {
    struct leaf *leaf;
    const struct heap *heap;
    uintptr_t start; // the address that the first slot stands for
    struct leaf_info *next;
    bool is_first_mapped; // of the leaves that share a mapping
};

struct block {
    uint64_t slot; // 0 if no block was there
    size_t size;
};

extern INTERNAL struct leaf_entry leaf_table[LEAF_TABLE_SIZE];

HOT uint64_t slot_for(format_id site, uintptr_t address, size_t size) {
    return site / sizeof(struct format_site) | size << SLOT_SITE_BITS | (address & 16) << 32;
}
HOT format_id slot_site(uint64_t slot) {
    return (slot & SLOT_SITE_MASK) * sizeof(struct format_site);
}
HOT size_t slot_size(uint64_t slot) { return slot >> SLOT_SITE_BITS & FORMAT_MAX_SMALL; }

// Planes are spread over the table; one plane's neighbouring leaves are neighbours in it.
HOT uint64_t leaf_key(const struct heap *heap, uintptr_t address) {
    uint64_t plane = (uint64_t)heap->index * GRANULE + (address & heap->plane_mask);
    return (address >> LEAF_SHIFT) + 1 + plane * ((1ULL << 48) + 40503);
}

HOT uint64_t *leaf_slot(struct leaf *leaf, uintptr_t address) {
    return &leaf->slots[address / GRANULE % LEAF_SLOTS];
}

HOT size_t leaf_slot_page(uintptr_t address) {
    return address / GRANULE % LEAF_SLOTS / (LEAF_SLOTS / SLOT_PAGES);
}

HOT void leaf_touch(struct leaf *leaf, uintptr_t address) {
    leaf->is_touched[leaf_slot_page(address)] = true;
}

HOT void leaf_write(struct leaf *leaf, uintptr_t address, uint64_t slot) {
    __atomic_store_n(leaf_slot(leaf, address), slot, __ATOMIC_RELAXED);
    leaf_touch(leaf, address);
}

// Both give NULL if the leaf is missing or not in its first place in the table.
HOT struct leaf *block_map_guess_leaf(const struct heap *heap, uintptr_t address) {
    uint64_t key = leaf_key(heap, address);
    const struct leaf_entry *entry = &leaf_table[key % LEAF_TABLE_SIZE];
    if (UNLIKELY(LOAD(entry->key) != key)) return NULL;
    if (!entry->leaf) __builtin_unreachable();
    return entry->leaf;
}

HOT uint64_t *block_map_guess(const struct heap *heap, uintptr_t address) {
    struct leaf *leaf = block_map_guess_leaf(heap, address);
    uint64_t *slot = leaf ? leaf_slot(leaf, address) : NULL;
    if (leaf && !slot) __builtin_unreachable();
    return slot;
}

// Where a new block's slot probably is. If the leaf must be sought, the slot is one that is never
// empty, which spares the common path a test.
struct guess {
    struct leaf *leaf;
    uint64_t *slot;
};

extern INTERNAL uint64_t block_map_full_slot;

HOT struct guess block_map_guess_place(const struct heap *heap, uintptr_t address) {
    struct leaf *leaf = block_map_guess_leaf(heap, address);
    return (struct guess){leaf, leaf ? leaf_slot(leaf, address) : &block_map_full_slot};
}

// These two take the long way. The second adds a missing leaf, unless memory is short.
uint64_t *block_map_search(const struct heap *heap, uintptr_t address);
uint64_t *block_map_extend(const struct heap *heap, uintptr_t address);

// NULL if no block was ever near.
HOT uint64_t *block_map_find(const struct heap *heap, uintptr_t address) {
    uint64_t *slot = block_map_guess(heap, address);
    return LIKELY(slot) ? slot : block_map_search(heap, address);
}

// NULL if memory is short.
HOT uint64_t *block_map_make(const struct heap *heap, uintptr_t address) {
    uint64_t *slot = block_map_guess(heap, address);
    return LIKELY(slot) ? slot : block_map_extend(heap, address);
}

HOT struct block block_map_decode(const struct heap *heap, uintptr_t address,
                                  const uint64_t *slot) {
    uint64_t value = slot ? __atomic_load_n(slot, __ATOMIC_RELAXED) : 0;
    if (!(value & SLOT_SITE_MASK)) return (struct block){0};
    if (LIKELY(!(value & SLOT_WIDE))) return (struct block){value, slot_size(value)};
    const uint64_t *size = block_map_find(heap, address + GRANULE);
    return (struct block){value, size ? *size >> SLOT_SITE_BITS : 0};
}

// The block that starts exactly at `address`.
HOT struct block block_map_get(const struct heap *heap, uintptr_t address) {
    struct block block = block_map_decode(heap, address, block_map_find(heap, address));
    bool is_exact = !(block.slot & SLOT_ODD) == !(address & 16);
    return is_exact ? block : (struct block){0};
}

// Removes the block in the slot for `address`.
HOT struct block block_map_take(const struct heap *heap, uintptr_t address) {
    uint64_t *slot = block_map_find(heap, address);
    struct block block = block_map_decode(heap, address, slot);
    if (block.slot) *slot = 0;
    return block;
}

// Overwrites the block's slot or slots. Returns false if memory is short.
bool block_map_put(const struct heap *heap, uintptr_t address, struct block block);

HOT uintptr_t block_map_address(const struct leaf_info *info, size_t index, uint64_t slot) {
    return info->start + index * GRANULE + (slot & SLOT_ODD && !info->heap->plane_mask ? 16 : 0);
}

// Wide blocks fall into bands of size, each of which spans a factor of 8.
HOT unsigned block_map_wide_band(size_t size) {
    return least((bit_width(size) - bit_width(FORMAT_MAX_SMALL) - 1) / 3, WIDE_BANDS - 1);
}

const struct leaf_info *block_map_leaves(void);
uint64_t block_map_resident_bytes(void);

// In a forked child, where the leaves are empty.
void block_map_unmap(void);

#endif
