#include "preload/count/site.h"

enum { CACHE_BASE_BYTES = 2 << 20, CACHE_BYTES_PER_SITE = 64, FOLDED_WALKS_PER_CACHING = 4 };

enum { FEWEST_BLOCKS_FOR_RELEASE = 64 };

static INHERITED site_refiner *refiners[MOST_RUNTIMES];
INHERITED unsigned site_refiner_count;

void site_add_refiner(site_refiner *refiner) {
    INVARIANT(site_refiner_count < LENGTH(refiners));
    refiners[site_refiner_count] = refiner;
    PUBLISH(site_refiner_count, site_refiner_count + 1);
}

struct site_ref site_refine(struct counter *counter, const struct hook_frame *hook,
                            struct site_ref native, unsigned layer) {
    struct site_ref at = native;
    for (unsigned i = 0; i < site_refiner_count; i++) at = refiners[i](counter, hook, at);
    return LIKELY(at.site->layer == layer) ? at : site_of_node(counter, at.site->subject, layer);
}

HOT struct site_ref find_site(struct counter *counter, struct format_site sought) {
    format_id id = records_find(&counter->sites, FORMAT_SITE, &sought,
                                offsetof(struct format_site, footprint), sizeof sought);
    if (!id) return (struct site_ref){0};
    struct store_page *page = &store_pages[id / FORMAT_PAGE];
    INVARIANT(!page->site_owner || page->site_owner == counter);
    if (!page->site_owner) page->site_owner = counter;
    return (struct site_ref){store_record(id), id};
}

struct site_ref site_of_node(struct counter *counter, format_id node, unsigned layer) {
    if (!node) return (struct site_ref){0};
    struct site_ref found =
        find_site(counter, (struct format_site){.subject = node, .layer = layer});
    if (found.site && !found.site->until_sample) {
        found.site->min_size = UINT16_MAX;
        found.site->until_sample = 1;
    }
    return found;
}

struct site_ref site_of_remote(struct counter *counter, format_id owner, unsigned layer) {
    return find_site(counter,
                     (struct format_site){.subject = owner, .layer = layer, .is_remote = 1});
}

// Most stacks of a large program are seen only once or twice, and fresh memory is not cheap. A
// folded one shares its site with others, so only chance can favour those that come often.
static bool is_worth_caching(const struct counter *counter, const struct format_site *site) {
    if (!counter->tree.has_folded) return site->allocations || site_refiner_count;
    return hash_pair(site->allocations, 0) < UINT64_MAX / FOLDED_WALKS_PER_CACHING;
}

struct site_ref site_learn(struct counter *counter, const struct hook_frame *hook,
                           struct cache_miss miss, unsigned layer) {
    struct walk *walk = &counter->walk;
    walk_stack(walk, &counter->thread.extent, hook, UINTPTR_MAX);
    format_id node = stack_tree_add(&counter->tree, walk->frames, walk->frame_count);
    struct site_ref found = site_of_node(counter, node, layer);
    size_t budget = CACHE_BASE_BYTES + (size_t)CACHE_BYTES_PER_SITE * counter->sites.count;
    if (found.site && walk->is_repeatable && is_worth_caching(counter, found.site))
        stack_cache_add(&counter->thread.cache, miss, walk, found, budget);
    return found;
}

void site_note_release(struct counter *counter, format_id site, const struct hook_frame *hook) {
    if (((const struct format_site *)store_record(site))->allocations < FEWEST_BLOCKS_FOR_RELEASE)
        return;
    struct format_release sought = {.site = site};
    format_id id =
        records_find(&counter->releases, FORMAT_RELEASE, &sought, sizeof site, sizeof sought);
    struct format_release *release = id ? store_record(id) : NULL;
    if (!release || release->node) return;
    struct walk *walk = &counter->walk;
    walk_stack(walk, &counter->thread.extent, hook, UINTPTR_MAX);
    PUBLISH(release->node, stack_tree_add(&counter->tree, walk->frames, walk->frame_count));
}
