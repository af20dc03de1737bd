#include "preload/evidence/growth.h"

#include "preload/stack/module.h"

enum {
    CLASSES_PER_DOUBLING = 8,
    WATCHED_BIRTHS =
        8, // moving an array's elements may allocate a few blocks; a wide one's, any number
    NEAR_FRAMES = 4,    // how far above malloc the function that grows an array may be
    GROWTH_CREDIT = 64, // allocations for which a site stays watched after a step
};

HOT unsigned size_class(size_t size) {
    unsigned shift = 60 - __builtin_clzll(size | CLASSES_PER_DOUBLING);
    return shift * CLASSES_PER_DOUBLING + (size >> shift);
}

// The two classes as they lie in the record. Leaps follow no rule, and need no more than their
// order of magnitude.
static uint64_t classify(size_t old_size, size_t new_size) {
    unsigned coarse = new_size / 8 > old_size ? CLASSES_PER_DOUBLING - 1 : 0;
    uint32_t classes = (size_class(old_size) | coarse) | (size_class(new_size) | coarse) << 16;
    return new_size > old_size ? classes : 0;
}

void growth_record(struct thread *thread, struct block old, format_id new_site, size_t new_size,
                   enum format_move move) {
    // Built in whole words, since reading back narrower stores stalls the processor.
    struct record_key key = {slot_site(old.slot) | (uint64_t)new_site << 32,
                             classify(old.size, new_size) | (uint64_t)move << 32};
    format_id id = records_find(&thread->resizes, FORMAT_RESIZE, &key, sizeof key,
                                sizeof(struct format_resize));
    if (!id) return;
    struct format_resize *resize = store_record(id);
    uint64_t is_start = !(old.slot & SLOT_GROWN);
    resize->count++;
    resize->old_bytes += old.size;
    resize->new_bytes += new_size;
    resize->starts += is_start;
    resize->start_bytes += is_start * old.size;
    resize->max_new_size = most(resize->max_new_size, new_size);
}

static const struct freer *find_freer(struct thread *thread, uintptr_t caller) {
    struct freer *freer = &thread->freers[hash_pair(caller, 0) >> (64 - FREER_ORDER)];
    if (freer->caller == caller) return freer;
    struct module_function function;
    *freer = (struct freer){.caller = caller};
    if (!module_function_at(caller - 1, &function)) return freer;
    freer->start = function.start - function.object.dlfo_link_map->l_addr;
    freer->end = function.end - function.object.dlfo_link_map->l_addr;
    return freer;
}

static const struct format_node *leaf_of(format_id site) {
    return store_record(((const struct format_site *)store_record(site))->subject);
}

static const struct format_node *caller_of(const struct format_node *node) {
    return node && node->parent ? store_record(node->parent) : NULL;
}

// Callsites are known only once names are, so two stacks count as one array's if they agree from
// malloc up to the function that is freeing. An array that has grown before needs less.
static bool may_share_callsite(struct thread *thread, struct block old, format_id new_site,
                               uintptr_t freer) {
    if (slot_site(old.slot) == new_site) return true;
    const struct format_node *ours = leaf_of(new_site), *theirs = leaf_of(slot_site(old.slot));
    bool agree = true, has_grown = old.slot & SLOT_GROWN;
    for (unsigned depth = 0; ours && depth < NEAR_FRAMES; depth++) {
        agree = agree && theirs && ours->offset == theirs->offset && ours->place == theirs->place;
        if (!agree && !has_grown) return false;
        if (agree && has_grown && depth == 1) return true;
        const struct freer *function = find_freer(thread, freer);
        if (ours->offset >= function->start && ours->offset < function->end) return true;
        ours = caller_of(ours);
        theirs = caller_of(theirs);
    }
    return false;
}

// Fails if the watched block is gone; another thread may be freeing it just now.
static bool mark_grown(const struct heap *heap, const struct watch *watch) {
    struct block block = block_map_get(heap, watch->address);
    if (slot_site(block.slot) != watch->site || block.size != watch->size) return false;
    return __atomic_compare_exchange_n(block_map_find(heap, watch->address), &block.slot,
                                       block.slot | SLOT_GROWN, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}

static bool is_candidate(const struct thread *thread, const struct heap *heap,
                         const struct watch *watch, struct block old) {
    uint64_t age = thread->levels[heap->layer].allocations - watch->birth;
    return watch->size > old.size && watch->heap == heap->index &&
           (age <= WATCHED_BIRTHS || old.slot & SLOT_WIDE);
}

// A queue or cache also frees an older block after each new one, and sometimes that is smaller. It
// shows itself when the same call frees one that had seemed to grow, and is not smaller.
static bool is_replacement(const struct thread *thread, const struct heap *heap,
                           const struct watch *watch, struct block old, uintptr_t freer) {
    return old.slot & SLOT_GROWN && freer == thread->last_grower && watch->size &&
           watch->size <= old.size && watch->site == slot_site(old.slot) &&
           watch->birth == thread->levels[heap->layer].allocations;
}

void growth_check_free(struct thread *thread, const struct heap *heap, uintptr_t address,
                       struct block block, uintptr_t freer) {
    thread->watched_frees -= thread->watched_frees != 0;
    struct watch *newest = NULL;
    for (struct watch *watch = thread->watches; watch < thread->watches + WATCH_COUNT; watch++) {
        if (watch->address == address) watch->size = 0;
        if (is_replacement(thread, heap, watch, block, freer)) {
            growth_record(thread, block, watch->site, watch->size, FORMAT_REGROWN);
            watch->size = 0;
            return;
        }
        if (block.slot && is_candidate(thread, heap, watch, block) &&
            (!newest || watch->birth > newest->birth) &&
            may_share_callsite(thread, block, watch->site, freer))
            newest = watch;
    }
    if (!newest) return;
    if (mark_grown(heap, newest)) {
        growth_record(thread, block, newest->site, newest->size, FORMAT_REGROWN);
        ((struct format_site *)store_record(newest->site))->growth_credit = GROWTH_CREDIT;
        thread->watched_frees = 0;
        thread->last_grower = freer;
    }
    newest->size = 0;
}
