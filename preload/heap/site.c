#include "preload/heap/site.h"

enum { CACHE_BASE_BYTES = 2 << 20, CACHE_BYTES_PER_SITE = 64, FOLDED_WALKS_PER_CACHING = 4 };

INHERITED site_refiner *site_refine;

void site_set_refiner(site_refiner *refiner) {
    lock_acquire();
    site_refine = refiner;
    process.is_plain = false;
    process_renew_ticket();
    lock_release();
}

HOT struct site_ref find_site(struct thread *thread, struct format_site sought) {
    format_id id = records_find(&thread->sites, FORMAT_SITE, &sought,
                                offsetof(struct format_site, footprint), sizeof sought);
    if (!id) return (struct site_ref){0};
    struct store_page *page = &store_pages[id / FORMAT_PAGE];
    if (!page->site_owner) page->site_owner = thread;
    return (struct site_ref){store_record(id), id};
}

struct site_ref site_of_node(struct thread *thread, format_id node, unsigned layer) {
    if (!node) return (struct site_ref){0};
    struct site_ref found =
        find_site(thread, (struct format_site){.subject = node, .layer = layer});
    if (found.site && !found.site->until_sample) {
        found.site->min_size = UINT16_MAX;
        found.site->until_sample = 1;
    }
    return found;
}

struct site_ref site_of_remote(struct thread *thread, format_id owner, unsigned layer) {
    return find_site(thread,
                     (struct format_site){.subject = owner, .layer = layer, .is_remote = 1});
}

// Most stacks of a large program are seen only once or twice, and fresh memory is not cheap. A
// folded one shares its site with others, so only chance can favour those that come often.
static bool is_worth_caching(const struct thread *thread, const struct format_site *site) {
    if (!thread->tree.has_folded) return site->allocations || site_refine;
    return hash_pair(site->allocations, 0) < UINT64_MAX / FOLDED_WALKS_PER_CACHING;
}

struct site_ref site_learn(struct thread *thread, const struct hook_frame *hook,
                           struct cache_miss miss, unsigned layer) {
    struct walk *walk = &thread->walk;
    walk_stack(walk, &thread->extent, hook, UINTPTR_MAX);
    format_id node = stack_tree_add(&thread->tree, walk->frames, walk->frame_count);
    struct site_ref found = site_of_node(thread, node, layer);
    size_t budget = CACHE_BASE_BYTES + (size_t)CACHE_BYTES_PER_SITE * thread->sites.count;
    if (found.site && walk->is_repeatable && is_worth_caching(thread, found.site))
        stack_cache_add(&thread->cache, miss, walk, found, budget);
    return found;
}
