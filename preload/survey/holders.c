#include "preload/survey/holders.h"

#include <string.h>

#include "preload/count/population.h"
#include "preload/stack/module.h"
#include "preload/state/thread.h"
#include "preload/survey/peek.h"
#include "preload/survey/pointers.h"
#include "preload/system/image.h"

enum {
    BLOCKS_PER_BAND = 32,
    WINDOWS_PER_BAND = 64,
    MOST_WINDOWS = 32, // in one holder
    FEWEST_WINDOWS = 2,
    SMALLEST_AREA = 16 << 10, // of static data or stack that could hold enough pointers to matter
    MOST_STACKS = 8,
    SLOTS_PER_PAGE = PAGE / GRANULE,
};

static void search_small_blocks(void) {
    for (size_t i = 0; i < POPULATION_EXAMPLES; i++) {
        struct example example = population_example(i);
        struct holder holder = {.kind = FORMAT_HELD_BY_SMALL_BLOCK,
                                .id = slot_site(example.block.slot),
                                .start = example.address,
                                .size = example.block.size,
                                .weight = 1,
                                .heap = example.heap};
        if (example.heap) pointers_search_whole(&holder);
    }
}

// Clears the page's mark if its wide blocks of this band have all gone.
static void search_page(const struct leaf_info *info, size_t page, unsigned band, uint64_t weight,
                        unsigned windows) {
    uint8_t *bands = &info->leaf->wide_bands[page];
    *bands &= ~(1 << band);
    for (size_t i = page * SLOTS_PER_PAGE; i < (page + 1) * SLOTS_PER_PAGE; i++) {
        uint64_t slot = LOAD(info->leaf->slots[i]);
        if (!(slot & SLOT_WIDE) || !(slot & SLOT_SITE_MASK)) continue;
        uintptr_t address = block_map_address(info, i, slot);
        struct block block = block_map_get(info->heap, address);
        if (block.size <= FORMAT_MAX_SMALL || block_map_wide_band(block.size) != band) continue;
        *bands |= 1 << band;
        struct holder holder = {FORMAT_HELD_BY_WIDE_BLOCK, slot_site(block.slot), address,
                                block.size, .weight = weight};
        if (windows) pointers_search_windows(&holder, windows);
    }
}

// Searches every `step`th page that is marked for `band`, and returns how many are marked.
static size_t search_marked_pages(unsigned band, size_t step, unsigned windows) {
    const uint64_t band_in_each_byte = UINT64_MAX / 255 << band;
    size_t marked = 0;
    for (const struct leaf_info *info = block_map_leaves(); info; info = info->next)
        for (size_t first = 0; first < LEAF_PAGES; first += sizeof(uint64_t)) {
            uint64_t marks;
            memcpy(&marks, &info->leaf->wide_bands[first], sizeof marks);
            for (marks &= band_in_each_byte; marks; marks &= marks - 1, marked++)
                if (step && marked % step == step / 2)
                    search_page(info, first + __builtin_ctzll(marks) / 8, band, step, windows);
        }
    return marked;
}

// Each band of size has a budget of its own: one large holder stands out among many buffers.
static void search_wide_blocks(unsigned band) {
    size_t marked = search_marked_pages(band, 0, 0);
    if (marked <= (size_t)8 * BLOCKS_PER_BAND || band > 1) {
        search_marked_pages(band, 1, 0);
        marked = search_marked_pages(band, 0, 0);
    }
    if (!marked) return;
    size_t step = (marked + BLOCKS_PER_BAND - 1) / BLOCKS_PER_BAND;
    unsigned windows = least(most(WINDOWS_PER_BAND / marked, FEWEST_WINDOWS), MOST_WINDOWS);
    search_marked_pages(band, step, windows);
}

// Only a thread that is inside the module keeps it loaded, so even its headers are read with care.
static void search_static_data(const struct module *module) {
    char first_page[PAGE] __attribute__((aligned(8)));
    if (!module->serial || !peek_read(first_page, (uintptr_t)module->elf_header, PAGE)) return;
    size_t count;
    const Elf64_Phdr *segments = image_segments(first_page, &count);
    for (const Elf64_Phdr *segment = segments; segment < segments + count; segment++) {
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        struct holder holder = {FORMAT_HELD_BY_STATIC,
                                module->place,
                                module->bias + segment->p_vaddr,
                                segment->p_memsz,
                                1,
                                .bias = module->bias};
        unsigned windows = least(holder.size / SMALLEST_AREA * FEWEST_WINDOWS, MOST_WINDOWS);
        if (windows && module->handle != image_libc()) pointers_search_windows(&holder, windows);
    }
}

static void search_stack(const struct thread *thread, void *context) {
    unsigned *searched = context;
    struct stack_extent extent = thread->extent;
    if (extent.top < extent.low + SMALLEST_AREA || ++*searched > MOST_STACKS) return;
    struct holder holder = {FORMAT_HELD_BY_STACK, 0, extent.low, extent.top - extent.low,
                            .weight = 1};
    pointers_search_windows(&holder, least(holder.size / SMALLEST_AREA * 2, MOST_WINDOWS));
}

void holders_search(uint32_t census) {
    pointers_begin(census);
    for (unsigned band = WIDE_BANDS; band-- > 0;) search_wide_blocks(band);
    for (const struct module *module = module_list(); module; module = module->next)
        search_static_data(module);
    unsigned stacks = 0;
    thread_each(search_stack, &stacks);
    search_small_blocks();
    pointers_end();
}
