// Finds a thread's counters for a stack.
#ifndef HEAPSHAPE_HEAP_SITE_H
#define HEAPSHAPE_HEAP_SITE_H

#include "preload/thread.h"

struct call;

// Returns the site to count in, or none to leave it to the native stack.
typedef struct site_ref site_refiner(struct thread *thread, const struct call *call);

extern INTERNAL site_refiner *site_refine;

// Has `refiner` see every allocation from now on, which closes the fast path.
void site_set_refiner(site_refiner *refiner);

struct site_ref site_of_node(struct thread *thread, format_id node, unsigned layer);

// Where this thread counts its frees of `owner`'s blocks; of unknown blocks, if that is 0.
struct site_ref site_of_remote(struct thread *thread, format_id owner, unsigned layer);

struct site_ref site_learn(struct thread *thread, const struct hook_frame *hook,
                           struct cache_miss miss, unsigned layer);

// One hook call reports to one layer in all but a few cases, so the cache ignores layers.
HOT struct site_ref site_of_caller(struct thread *thread, const struct hook_frame *hook,
                                   unsigned layer) {
    struct cache_miss miss;
    const struct trace *trace = stack_cache_find(&thread->cache, hook, &miss);
    if (UNLIKELY(!trace)) return site_learn(thread, hook, miss, layer);
    return (struct site_ref){trace->site, trace->site_id};
}

#endif
