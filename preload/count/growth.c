#include "preload/count/growth.h"

#include "preload/stack/loader.h"
#include "preload/system/lock.h"

enum {
    CLASSES_PER_DOUBLING = 8,
    WATCHED_BIRTHS = 8, // moving the elements of a small array may allocate a few blocks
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

static_assert(offsetof(struct format_resize, old_class) == 8 &&
                  offsetof(struct format_resize, move) == 12 &&
                  offsetof(struct format_resize, count) == sizeof(struct record_key),
              "growth_record builds the key by hand");

uint64_t growth_record(struct growth *growth, struct block old, format_id new_site, size_t new_size,
                       enum format_move move) {
    // Built in whole words, since reading back narrower stores stalls the processor.
    struct record_key key = {slot_site(old.slot) | (uint64_t)new_site << 32,
                             classify(old.size, new_size) | (uint64_t)move << 32};
    format_id id = records_find(&growth->resizes, FORMAT_RESIZE, &key, sizeof key,
                                sizeof(struct format_resize));
    if (!id) return 0;
    struct format_resize *resize = store_record(id);
    uint64_t is_start = !(old.slot & SLOT_GROWN);
    resize->count++;
    resize->old_bytes += old.size;
    resize->new_bytes += new_size;
    resize->starts += is_start;
    resize->start_bytes += is_start * old.size;
    resize->max_new_size = most(resize->max_new_size, new_size);
    return resize->count;
}

static const struct freer *find_freer(struct growth *growth, uintptr_t caller) {
    if (UNLIKELY(growth->freers_generation != fork_guard.generation)) {
        growth->freers_generation = fork_guard.generation;
        memset(growth->freers, 0, sizeof growth->freers);
    }
    struct freer *freer = &growth->freers[hash_pair(caller, 0) >> (64 - FREER_ORDER)];
    if (freer->caller == caller) return freer;
    struct loader_function function;
    *freer = (struct freer){.caller = caller};
    if (!loader_function_at(caller - 1, &function)) return freer;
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
static bool may_share_callsite(struct growth *growth, struct block old, format_id new_site,
                               uintptr_t freer) {
    if (slot_site(old.slot) == new_site) return true;
    const struct format_node *ours = leaf_of(new_site), *theirs = leaf_of(slot_site(old.slot));
    bool agree = true, has_grown = old.slot & SLOT_GROWN;
    for (unsigned depth = 0; ours && depth < NEAR_FRAMES; depth++) {
        agree = agree && theirs && ours->offset == theirs->offset && ours->place == theirs->place;
        if (!agree && !has_grown) return false;
        if (agree && has_grown && depth == 1) return true;
        const struct freer *function = find_freer(growth, freer);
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

static bool is_candidate(const struct watch *watch, const struct release *old) {
    return watch->size > old->block.size && watch->heap == old->heap->index &&
           (old->now - watch->birth <= WATCHED_BIRTHS || old->block.slot & SLOT_WIDE);
}

// A queue or cache also frees an older block after each new one, and sometimes that is smaller. It
// shows itself when the same call frees one that had seemed to grow, and is not smaller.
static bool is_replacement(const struct growth *growth, const struct watch *watch,
                           const struct release *old) {
    return old->block.slot & SLOT_GROWN && old->freer == growth->last_grower && watch->size &&
           watch->size <= old->block.size && watch->site == slot_site(old->block.slot) &&
           watch->birth == old->now;
}

// Ever fewer are compared, and only small steps: a table that doubles is rehashed, not copied.
static bool is_worth_comparing(uint64_t like_steps, size_t old_size, size_t new_size) {
    return like_steps >= 2 && !(like_steps & (like_steps - 1)) &&
           new_size - old_size < old_size / 8;
}

void growth_check_release(struct growth *growth, const struct release *release,
                          struct suspected_copy *copy) {
    struct block block = release->block;
    growth->watched_frees -= growth->watched_frees != 0;
    struct watch *newest = NULL;
    for (struct watch *watch = growth->watches; watch < growth->watches + WATCH_COUNT; watch++) {
        if (watch->address == release->address) watch->size = 0;
        if (is_replacement(growth, watch, release)) {
            growth_record(growth, block, watch->site, watch->size, FORMAT_REGROWN);
            watch->size = 0;
            return;
        }
        if (block.slot && is_candidate(watch, release) &&
            (!newest || watch->birth > newest->birth) &&
            may_share_callsite(growth, block, watch->site, release->freer))
            newest = watch;
    }
    if (!newest) return;
    if (mark_grown(release->heap, newest)) {
        uint64_t like_steps =
            growth_record(growth, block, newest->site, newest->size, FORMAT_REGROWN);
        if (is_worth_comparing(like_steps, block.size, newest->size))
            *copy = (struct suspected_copy){newest->site, release->address, newest->address,
                                            block.size, newest->size};
        ((struct format_site *)store_record(newest->site))->growth_credit = GROWTH_CREDIT;
        growth->watched_frees = 0;
        growth->last_grower = release->freer;
    }
    newest->size = 0;
}
