// Seeded random operations on the block map, compared with a plain array of blocks.
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "preload/count/block_map.h"
#include "preload/system/kernel.h"

#include <cmocka.h>

enum { BLOCKS = 400, STEPS = 40000, SEEDS = 5, LEAF_BYTES = 1 << LEAF_SHIFT };

static const struct heap spaced = {.index = HEAP_MALLOC};
static const struct heap packed = {.index = HEAP_FIRST_POOL, .plane_mask = ANY_ALIGNMENT};

struct modelled {
    const struct heap *heap;
    uintptr_t address;
    struct block block; // zero while not live
};

static struct modelled model[BLOCKS];

static uint64_t below(uint64_t limit) { return ((uint64_t)random() << 31 | random()) % limit; }

// Around the edges of a few leaves, some of which want the same place in the table.
static uintptr_t random_address(const struct heap *heap) {
    uintptr_t edge = (1 + below(3) + below(4) * 63 * LEAF_TABLE_SIZE) * LEAF_BYTES;
    uintptr_t address = edge - 3000 + below(6000);
    return heap->plane_mask ? address : round_down(address, 16);
}

static size_t random_size(void) {
    if (below(10)) return below(64);
    return below(2) ? FORMAT_MAX_SMALL - 1 + below(4) : below(1ULL << below(40));
}

// Only the first two granules of a block matter to the map.
static uintptr_t end_of(const struct modelled *one) {
    return one->address +
           most(least(one->block.size, (size_t)2 * GRANULE), one->heap->plane_mask ? 1 : GRANULE);
}

static bool overlaps_live_block(const struct modelled *one) {
    for (const struct modelled *other = model; other < model + BLOCKS; other++)
        if (other->block.slot && other->heap == one->heap && other->address < end_of(one) &&
            one->address < end_of(other))
            return true;
    return false;
}

static void assert_block(struct block actual, struct block expected) {
    assert_int_equal(actual.slot, expected.slot);
    assert_int_equal(actual.size, expected.size);
}

static void put_random_block(struct modelled *entry) {
    const struct heap *heap = below(2) ? &spaced : &packed;
    uintptr_t address = random_address(heap);
    size_t size = random_size();
    bool is_wide = size > FORMAT_MAX_SMALL;
    format_id site = (1 + below(SLOT_SITE_MASK)) * sizeof(struct format_site);
    uint64_t slot = slot_for(site, address, is_wide ? 0 : size) | (is_wide ? SLOT_WIDE : 0) |
                    below(1 << 24) << SLOT_BIRTH_SHIFT;
    struct modelled fresh = {heap, address, {slot, size}};
    if (overlaps_live_block(&fresh)) return;
    assert_int_equal(slot_site(slot), site);
    assert_block(block_map_get(heap, address), (struct block){0});
    assert_true(block_map_put(heap, address, fresh.block));
    *entry = fresh;
}

static void take_block(struct modelled *entry) {
    const uint64_t *guess = block_map_guess(entry->heap, entry->address);
    if (guess) assert_int_equal(*guess, entry->block.slot);
    assert_block(block_map_take(entry->heap, entry->address), entry->block);
    assert_block(block_map_take(entry->heap, entry->address), (struct block){0});
    entry->block = (struct block){0};
}

static struct block modelled_at(const struct heap *heap, uintptr_t address) {
    for (const struct modelled *entry = model; entry < model + BLOCKS; entry++)
        if (entry->block.slot && entry->heap == heap && entry->address == address)
            return entry->block;
    return (struct block){0};
}

static void check_random_address(const struct heap *heap) {
    uintptr_t address = random_address(heap);
    assert_block(block_map_get(heap, address), modelled_at(heap, address));
}

static size_t check_and_count_listed_blocks(void) {
    size_t count = 0;
    for (const struct leaf_info *info = block_map_leaves(); info; info = info->next)
        for (size_t i = 0; i < LEAF_SLOTS; i++) {
            uint64_t slot = info->leaf->slots[i];
            if (!(slot & SLOT_SITE_MASK)) continue;
            assert_int_equal(modelled_at(info->heap, block_map_address(info, i, slot)).slot, slot);
            count++;
        }
    return count;
}

static void run_steps(void) {
    for (int step = 0; step < STEPS; step++) {
        struct modelled *entry = &model[below(BLOCKS)];
        if (entry->block.slot)
            take_block(entry);
        else
            put_random_block(entry);
        check_random_address(step % 2 ? &spaced : &packed);
    }
}

static void agrees_with_the_model(void **state) {
    (void)state;
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        srandom(seed);
        run_steps();
    }
    size_t live = 0;
    for (size_t i = 0; i < BLOCKS; i++) live += model[i].block.slot != 0;
    assert_in_range(live, BLOCKS / 4, BLOCKS);
    assert_int_equal(check_and_count_listed_blocks(), live);
}

static void refuses_more_leaves_than_its_table_holds(void **state) {
    (void)state;
    static const struct heap wide = {.index = HEAP_FIRST_RUNTIME};
    struct block block = {slot_for(sizeof(struct format_site), 0, 8), 8};
    uintptr_t leaves = 0;
    while (leaves < LEAF_TABLE_SIZE && block_map_put(&wide, leaves * LEAF_BYTES, block)) leaves++;
    assert_in_range(leaves, LEAF_TABLE_SIZE / 2, LEAF_TABLE_SIZE - 1);
    assert_block(block_map_get(&wide, (leaves - 1) * LEAF_BYTES), block);
    assert_block(block_map_get(&wide, leaves * LEAF_BYTES), (struct block){0});
}

int main(void) {
    kernel_start_clock();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_model),
        cmocka_unit_test(refuses_more_leaves_than_its_table_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
