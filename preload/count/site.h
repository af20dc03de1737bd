// Finds a thread's counters for a stack. A site is written only by the thread that made it.
#ifndef HEAPSHAPE_COUNT_SITE_H
#define HEAPSHAPE_COUNT_SITE_H

#include "preload/count/counter.h"

// Returns the site to count a call in, given the one that its native stack, or the refiner before,
// has chosen. Neither is ever missing. This is how a runtime puts its own frames above calls of
// malloc.
typedef struct site_ref site_refiner(struct counter *counter, const struct hook_frame *hook,
                                     struct site_ref chosen);

extern INTERNAL unsigned site_refiner_count;

// Has `refiner` see the allocations of every heap that is not `is_native` and has no `find_site`.
void site_add_refiner(site_refiner *refiner);

struct site_ref site_of_node(struct counter *counter, format_id node, unsigned layer);

// Where this thread counts its frees of `owner`'s blocks; of unknown blocks, if that is 0.
struct site_ref site_of_remote(struct counter *counter, format_id owner, unsigned layer);

// Stores the stack that is freeing a block of `site`, once that has had many, and only once.
void site_note_release(struct counter *counter, format_id site, const struct hook_frame *hook);

// The rare halves of site_of_call.
struct site_ref site_learn(struct counter *counter, const struct hook_frame *hook,
                           struct cache_miss miss, unsigned layer);
struct site_ref site_refine(struct counter *counter, const struct hook_frame *hook,
                            struct site_ref native, unsigned layer);

// One stack reports to one layer in all but a few cases, so the cache ignores layers.
HOT struct site_ref site_of_call(struct counter *counter, const struct heap *heap,
                                 const struct hook_frame *hook) {
    struct site_ref at = heap->find_site ? heap->find_site(counter, hook) : (struct site_ref){0};
    if (at.site) return at;
    struct cache_miss miss;
    const struct trace *trace = stack_cache_find(&counter->thread.cache, hook, &miss);
    at = LIKELY(trace) ? (struct site_ref){trace->site, trace->site_id}
                       : site_learn(counter, hook, miss, heap->layer);
    if (heap->is_native || heap->find_site || UNLIKELY(!at.site)) return at;
    bool is_final = !site_refiner_count && LIKELY(at.site->layer == heap->layer);
    return is_final ? at : site_refine(counter, hook, at, heap->layer);
}

#endif
