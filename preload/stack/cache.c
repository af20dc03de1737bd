#include "preload/stack/cache.h"

#include "preload/system/memory.h"

enum { FIRST_ORDER = 6, SMALLEST_BLOCK = 2 << 10, LARGEST_BLOCK = 64 << 10 };

// Traces lie end to end in blocks, and go only when all do.
struct cache_block {
    struct cache_block *next;
    size_t size;
    size_t used;
};

static size_t bucket_count(const struct stack_cache *cache) {
    return (size_t)1 << (64 - cache->shift);
}

static void release_buckets(const struct stack_cache *cache) {
    if (cache->buckets != cache->no_buckets)
        memory_release(cache->buckets, bucket_count(cache) * sizeof(void *));
}

void stack_cache_clear(struct stack_cache *cache) {
    for (struct cache_block *block = cache->blocks, *next; block; block = next) {
        next = block->next;
        memory_release(block, block->size);
    }
    if (cache->buckets) release_buckets(cache);
    *cache = (struct stack_cache){.buckets = cache->no_buckets, .shift = 63};
}

static void link_trace(struct stack_cache *cache, struct trace *trace) {
    struct trace **bucket = stack_cache_bucket(cache, trace->origin, trace->value);
    trace->next = *bucket;
    *bucket = trace;
}

// Few buckets are shared below half full, and each step along one is a mispredicted branch.
static bool make_room(struct stack_cache *cache) {
    if (2 * cache->trace_count + 2 < bucket_count(cache)) return true;
    unsigned order = most(64 - cache->shift + 1, FIRST_ORDER);
    struct trace **buckets = memory_allocate_resident(sizeof(void *) << order);
    if (!buckets) return false;
    release_buckets(cache);
    cache->buckets = buckets;
    cache->shift = 64 - order;
    for (struct cache_block *block = cache->blocks; block; block = block->next)
        for (size_t offset = sizeof *block; offset < block->used;) {
            struct trace *trace = (struct trace *)((char *)block + offset);
            link_trace(cache, trace);
            offset += trace->size;
        }
    return true;
}

static struct trace *allocate_trace(struct stack_cache *cache, size_t size) {
    struct cache_block *block = cache->blocks;
    if (!block || block->used + size > block->size) {
        size_t wanted = least(most(cache->bytes, SMALLEST_BLOCK), LARGEST_BLOCK);
        size_t block_size = (size_t)1 << bit_width(most(wanted, sizeof *block + size) - 1);
        if (!(block = memory_allocate_resident(block_size))) return NULL;
        *block = (struct cache_block){cache->blocks, block_size, sizeof *block};
        cache->blocks = block;
        cache->bytes += block_size;
    }
    struct trace *trace = (struct trace *)((char *)block + block->used);
    block->used += size;
    trace->size = size;
    return trace;
}

static bool fits_check(const struct walk_read *first, const struct walk_read *read) {
    ptrdiff_t offset = read->slot - first->slot;
    return offset != 0 && offset == (int16_t)offset &&
           read->value <= UINT64_MAX >> CHECK_SLOT_BITS &&
           ((uintptr_t)read->slot - (uintptr_t)first->slot) % 8 == 0;
}

// Adds a trace for as many reads as fit, and returns how many those were; 0 on failure.
static size_t add_trace(struct stack_cache *cache, uintptr_t *origin, const struct walk_read *reads,
                        size_t count, struct site_ref site) {
    size_t taken = 1;
    while (taken < count && fits_check(reads, &reads[taken])) taken++;
    bool is_whole = taken == count;
    size_t size = sizeof(struct trace) + (taken + !is_whole) * sizeof(uint64_t);
    struct trace *trace = make_room(cache) ? allocate_trace(cache, size) : NULL;
    if (!trace) return 0;
    trace->origin = *origin;
    trace->value = reads[0].value;
    trace->site = is_whole ? site.site : NULL;
    trace->site_id = site.id;
    for (size_t i = 1; i < taken; i++)
        trace->checks[i - 1] =
            reads[i].value << CHECK_SLOT_BITS | (uint16_t)(reads[i].slot - reads[0].slot);
    trace->checks[taken - 1] = (uint64_t)!reads[0].value << CHECK_SLOT_BITS;
    if (!is_whole) trace->checks[taken] = (uintptr_t)reads[taken].slot;
    link_trace(cache, trace);
    cache->trace_count++;
    *origin = (uintptr_t)&trace->checks[taken - 1];
    return taken;
}

void stack_cache_add(struct stack_cache *cache, struct cache_miss miss, const struct walk *walk,
                     struct site_ref site, size_t budget) {
    if (cache->bytes > budget) {
        stack_cache_clear(cache);
        return;
    }
    size_t done = 0;
    while (done < walk->read_count && walk->reads[done].slot != miss.slot) done++;
    for (size_t taken = 1; taken && done < walk->read_count; done += taken)
        taken = add_trace(cache, &miss.origin, walk->reads + done, walk->read_count - done, site);
}
