#include "preload/survey/pointers.h"

#include "preload/count/block_map.h"
#include "preload/store/records.h"
#include "preload/survey/peek.h"
#include "preload/system/table.h"

enum {
    WORD = sizeof(uintptr_t),
    WINDOW = 512,
    MAX_EDGES = 4096,
    LOOK_BACK = 64, // make_shared and runtimes' headers leave pointers this far into a block
    CLOSE_GAP = 256,
    LOWEST_ADDRESS = 1 << 16,
};

struct edge {
    struct format_pointers record; // keyed by its fields up to `target`
    uint64_t last_search;
    uintptr_t last_slot;
    UT_hash_handle hh;
};

struct target {
    uintptr_t start;
    struct block block;
};

static struct {
    uint32_t census;
    uint64_t number; // of the stretch of memory being searched
    size_t heap_count;
    const struct heap *heaps[HEAP_LIMIT];
    size_t edge_count;
    struct edge *table;
    struct record_list records;
    struct edge edges[MAX_EDGES];
} search;

// Pools come first, since their blocks lie inside those of malloc.
void pointers_begin(uint32_t census) {
    search.census = census;
    const struct heap *by_index[HEAP_LIMIT] = {0};
    for (const struct leaf_info *info = block_map_leaves(); info; info = info->next)
        by_index[info->heap->index] = info->heap;
    search.heap_count = 0;
    for (size_t i = HEAP_LIMIT; i-- > 0;)
        if (by_index[i]) search.heaps[search.heap_count++] = by_index[i];
}

static bool find_in_heap(const struct heap *heap, uintptr_t pointer, struct target *target) {
    size_t step = heap->plane_mask ? WORD : 16;
    uintptr_t first = heap->plane_mask ? pointer : round_down(pointer, step);
    if (!heap->plane_mask && !block_map_find(heap, first)) return false;
    for (target->start = first; first - target->start <= LOOK_BACK; target->start -= step) {
        target->block = block_map_get(heap, target->start);
        if (target->block.slot) return pointer - target->start < most(target->block.size, 1);
    }
    return false;
}

static bool find_target(uintptr_t pointer, struct target *target) {
    if (pointer < LOWEST_ADDRESS || pointer >> 47) return false;
    for (size_t i = 0; i < search.heap_count; i++)
        if (find_in_heap(search.heaps[i], pointer, target)) return true;
    return false;
}

static struct edge *find_edge(const struct holder *holder, format_id target) {
    struct format_pointers key = {search.census, holder->kind, holder->id, .target = target};
    const size_t key_size = offsetof(struct format_pointers, estimate);
    struct edge *edge = NULL;
    HASH_FIND(hh, search.table, &key, key_size, edge);
    if (edge || search.edge_count == MAX_EDGES) return edge;
    edge = &search.edges[search.edge_count++];
    *edge = (struct edge){.record = key};
    HASH_ADD(hh, search.table, record, key_size, edge);
    return edge;
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void add_pointer(struct edge *edge, uintptr_t slot, const struct target *target,
                        const struct target *previous) {
    struct format_pointers *record = &edge->record;
    record->seen++;
    if (edge->last_search == search.number && record->stride != slot - edge->last_slot)
        record->stride = common_divisor(record->stride, slot - edge->last_slot);
    edge->last_search = search.number;
    edge->last_slot = slot;
    if (!previous->start) return;
    uintptr_t gap = most(target->start, previous->start) - least(target->start, previous->start);
    record->pairs++;
    record->close_pairs += gap <= most(target->block.size, previous->block.size) + CLOSE_GAP;
}

// A vector's begin and end, or a shared pointer's two halves, are one pointer. A short string
// points into its own holder, which is none.
static void search_stretch(const struct holder *holder, uintptr_t start, size_t size,
                           uint64_t weight) {
    uintptr_t words[FORMAT_MAX_SMALL / WORD + 1];
    if (size < WORD || !peek_read(words, start, size)) return;
    if (holder->heap && holder->heap->hide_links) holder->heap->hide_links(words, size / WORD);
    search.number++;
    struct target previous = {0}, target;
    struct edge *edge = NULL;
    for (size_t i = 0; i < size / WORD; i++) {
        if (words[i] - holder->start < holder->size || !find_target(words[i], &target)) continue;
        if (target.start == previous.start) continue;
        format_id site = slot_site(target.block.slot);
        if ((!edge || edge->record.target != site) && !(edge = find_edge(holder, site))) continue;
        add_pointer(edge, start + i * WORD, &target, &previous);
        edge->record.estimate += weight;
        if (holder->kind == FORMAT_HELD_BY_STATIC && edge->record.seen <= WINDOW / WORD / 2)
            edge->record.holder_offset = start + i * WORD - holder->bias;
        previous = target;
    }
}

static bool count_holder(const struct holder *holder) {
    struct edge *searched = find_edge(holder, 0);
    if (!searched) return false;
    searched->record.seen++;
    searched->record.estimate += holder->weight;
    return true;
}

void pointers_search_whole(const struct holder *small_block) {
    if (count_holder(small_block))
        search_stretch(small_block, small_block->start, small_block->size, small_block->weight);
}

// The windows are evenly spaced, and aligned so that none spans two pages.
void pointers_search_windows(const struct holder *holder, unsigned windows) {
    if (!count_holder(holder)) return;
    uintptr_t first = round_down(holder->start, WINDOW), end = holder->start + holder->size;
    size_t step = ((end - first + WINDOW - 1) / WINDOW + windows - 1) / windows;
    for (uintptr_t at = first + step / 2 * WINDOW; at < end; at += step * WINDOW) {
        uintptr_t start = most(at, round_up(holder->start, WORD)), stop = least(at + WINDOW, end);
        if (start < stop && peek_residence(start) == PAGE_RESIDENT)
            search_stretch(holder, start, stop - start, holder->weight * step);
    }
}

void pointers_end(void) {
    for (size_t i = 0; i < search.edge_count; i++)
        records_append(&search.records, FORMAT_POINTERS, &search.edges[i].record,
                       sizeof search.edges[i].record);
    HASH_CLEAR(hh, search.table);
    search.edge_count = 0;
}
