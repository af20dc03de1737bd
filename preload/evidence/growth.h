// Records each step by which an array changes size.
#ifndef HEAPSHAPE_EVIDENCE_GROWTH_H
#define HEAPSHAPE_EVIDENCE_GROWTH_H

#include "preload/thread.h"

// `old.slot` is 0 for a block that was never seen.
void growth_record(struct thread *thread, struct block old, format_id new_site, size_t new_size,
                   enum format_move move);

// Most arrays grow by allocate, copy, free. A new block is watched for the free of a smaller one
// when it is sampled, when it is its site's largest, and always once its site has shown that habit.
void growth_watch(struct thread *thread, const struct heap *heap, format_id site, uintptr_t address,
                  size_t size);

// For a block that `freer` is freeing.
void growth_check_free(struct thread *thread, const struct heap *heap, uintptr_t address,
                       struct block block, uintptr_t freer);

#endif
