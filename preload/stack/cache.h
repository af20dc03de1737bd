// Recognises a stack that this thread has walked before, without walking it.
//
// A walk is decided by the words that it reads, so the cache keeps those: the first word's address
// and value pick a trace, and the trace lists the rest as (slot, value) checks. The loads do not
// depend on each other, which makes a frame cost about a cycle. Where a check fails, the value
// found there picks the trace to go on with. The traces thus form a trie, and every load is one
// that a walk would have made: a stack that has been switched or unmapped is never touched.
#ifndef HEAPSHAPE_STACK_CACHE_H
#define HEAPSHAPE_STACK_CACHE_H

#include "preload/stack/walk.h"

// A check packs the expected value above its slot, given in words from the trace's first slot.
enum { CHECK_SLOT_BITS = 16 };

struct site_ref {
    struct format_site *site; // NULL if there is none
    format_id id;
};

// The last check names the first slot with a wrong value, so one comparison ends the loop.
struct trace {
    uintptr_t origin; // the first slot's address, or that of the check that led here
    uintptr_t value;  // what the first slot held
    struct trace *next;
    struct format_site *site; // NULL if the next read fits no check; its slot follows the checks
    format_id site_id;
    uint32_t size;
    uint64_t checks[];
};

struct stack_cache {
    struct trace **buckets;
    unsigned shift;
    size_t trace_count;
    size_t bytes;
    struct cache_block *blocks;
    struct trace *no_buckets[2];
};

// Where a search ended without a trace.
struct cache_miss {
    uintptr_t origin;
    const uintptr_t *slot;
};

HOT struct trace **stack_cache_bucket(const struct stack_cache *cache, uintptr_t origin,
                                      uintptr_t value) {
    return &cache->buckets[hash_pair(origin, value) >> cache->shift];
}

HOT const uintptr_t *check_slot(const uintptr_t *first, uint64_t check) {
    return first + (int16_t)check;
}

// Each failure has an exit of its own, so that passing a check takes only five instructions.
HOT const uint64_t *first_failed_check(const uintptr_t *first, const uint64_t *checks) {
    for (;; checks += 8) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            if (LIKELY(*check_slot(first, checks[i]) == checks[i] >> CHECK_SLOT_BITS)) continue;
            __asm__ volatile("" : "+r"(checks));
            return checks + i;
        }
    }
}

// Harmless whatever state the cache is in.
HOT void stack_cache_prefetch(const struct stack_cache *cache, const struct hook_frame *hook) {
    __builtin_prefetch(
        stack_cache_bucket(cache, (uintptr_t)&hook->return_address, hook->return_address));
}

// Returns the stack's trace, or NULL and where the search ended.
HOT const struct trace *stack_cache_find(const struct stack_cache *cache,
                                         const struct hook_frame *hook, struct cache_miss *miss) {
    const uintptr_t *slot = &hook->return_address;
    uintptr_t origin = (uintptr_t)slot;
    for (;;) {
        uintptr_t value = *slot;
        const struct trace *trace = *stack_cache_bucket(cache, origin, value);
        while (LIKELY(trace) && UNLIKELY(trace->origin != origin || trace->value != value))
            trace = trace->next;
        if (UNLIKELY(!trace)) break;
        const uint64_t *failed = first_failed_check(slot, trace->checks);
        bool is_last = (int16_t)*failed == 0;
        if (LIKELY(is_last && trace->site)) return trace;
        slot = is_last ? (const uintptr_t *)failed[1] : check_slot(slot, *failed);
        origin = (uintptr_t)failed;
    }
    *miss = (struct cache_miss){origin, slot};
    return NULL;
}

// Empties the cache; a zeroed one must be cleared before use.
void stack_cache_clear(struct stack_cache *cache);

// Remembers a walk that followed `miss`, or starts afresh if the cache would outgrow `budget`.
void stack_cache_add(struct stack_cache *cache, struct cache_miss miss, const struct walk *walk,
                     struct site_ref site, size_t budget);

#endif
