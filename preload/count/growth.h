// Records each step by which an array changes size.
//
// Most arrays grow not by realloc but by allocate, copy, free. So a new block is watched for the
// free of a smaller one: when it is sampled, when it is its site's largest, and always once its
// site has shown that habit.
#ifndef HEAPSHAPE_COUNT_GROWTH_H
#define HEAPSHAPE_COUNT_GROWTH_H

#include "preload/count/block_map.h"
#include "preload/store/records.h"

// Moving an array's elements may free a few other blocks first.
enum { WATCHED_FREES = 3, WATCH_COUNT = 4, FREER_ORDER = 5 };

// One thread's state.
struct growth {
    uint32_t watched_frees; // how many more frees to compare with `watches`
    unsigned next_watch;

    // New blocks that may turn out to replace a smaller one. The size is 0 in an unused entry.
    struct watch {
        uintptr_t address;
        size_t size;
        uint64_t birth;
        format_id site;
        uint8_t heap;
    } watches[WATCH_COUNT];

    uintptr_t last_grower; // the caller of the last free that completed a step
    struct record_table resizes;

    // Callers of free, and their functions as link-time addresses.
    uint32_t freers_generation;
    struct freer {
        uintptr_t caller, start, end;
    } freers[1 << FREER_ORDER];
};

// A block that is being freed.
struct release {
    const struct heap *heap;
    uintptr_t address;
    struct block block;
    uintptr_t freer; // the return address of the call
    uint64_t now;    // see counter_now
};

// A step whose blocks are worth comparing.
struct suspected_copy {
    format_id site; // the new block's; 0 if there is no such step
    uintptr_t old_address, new_address;
    size_t old_size, new_size;
};

// `old.slot` is 0 for a block that was never seen. Returns how many like steps there have been.
uint64_t growth_record(struct growth *growth, struct block old, format_id new_site, size_t new_size,
                       enum format_move move);

// Small blocks take turns in the first watches, so that they cannot push out a wide one.
HOT void growth_watch(struct growth *growth, struct format_site *site, struct watch watch) {
    unsigned turn = growth->next_watch++ % (WATCH_COUNT / 2);
    growth->watches[turn + (watch.size > FORMAT_MAX_SMALL ? WATCH_COUNT / 2 : 0)] = watch;
    growth->watched_frees = WATCHED_FREES;
    site->growth_credit -= site->growth_credit != 0;
}

// Records a step if a watched block is taking this one's place. Now and then sets `copy`.
void growth_check_release(struct growth *growth, const struct release *release,
                          struct suspected_copy *copy);

#endif
