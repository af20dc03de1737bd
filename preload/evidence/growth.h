// Records each step by which an array changes size.
#ifndef HEAPSHAPE_EVIDENCE_GROWTH_H
#define HEAPSHAPE_EVIDENCE_GROWTH_H

#include "preload/thread.h"

// Moving an array's elements may free a few other blocks first.
enum { WATCHED_FREES = 3 };

// `old.slot` is 0 for a block that was never seen.
void growth_record(struct thread *thread, struct block old, format_id new_site, size_t new_size,
                   enum format_move move);

// Most arrays grow by allocate, copy, free. A new block is watched for the free of a smaller one
// when it is sampled, when it is its site's largest, and always once its site has shown that habit.
// Small blocks take turns in the first watches, so that they cannot push out a wide one.
HOT void growth_watch(struct thread *thread, const struct heap *heap, struct site_ref at,
                      uintptr_t address, size_t size) {
    unsigned turn = thread->next_watch++ % (WATCH_COUNT / 2);
    uint64_t now = thread->levels[heap->layer].allocations;
    thread->watches[turn + (size > FORMAT_MAX_SMALL ? WATCH_COUNT / 2 : 0)] =
        (struct watch){address, size, now, at.id, heap->index};
    thread->watched_frees = WATCHED_FREES;
    at.site->growth_credit -= at.site->growth_credit != 0;
}

// For a block that `freer` is freeing.
void growth_check_free(struct thread *thread, const struct heap *heap, uintptr_t address,
                       struct block block, uintptr_t freer);

#endif
