#include "report/views/excerpt.h"

#include <sys/param.h>

#include "report/findings/finding.h"

// False if all that is left weighs nothing.
static bool keep_heaviest(counters_list items, bool *is_kept, enum weight weight) {
    size_t heaviest = 0;
    uint64_t most = 0;
    for (size_t i = 0; i < items.count; i++) {
        uint64_t amount = is_kept[i] ? 0 : counters_weight(items.items[i], weight);
        if (amount <= most) continue;
        heaviest = i;
        most = amount;
    }
    if (most) is_kept[heaviest] = true;
    return most;
}

bool *excerpt_choose(counters_list items, size_t limit) {
    bool *is_kept = NEW_ARRAY(bool, items.count);
    if (items.count <= limit) return memset(is_kept, true, items.count);
    for (size_t kept = 0, turn = 0, passes = 0; kept < limit && passes < WEIGHT_COUNT; turn++) {
        bool has_kept = keep_heaviest(items, is_kept, turn % WEIGHT_COUNT);
        kept += has_kept;
        passes = has_kept ? 0 : passes + 1;
    }
    return is_kept;
}

bool *excerpt_choose_by_each(counters_list items, size_t count) {
    bool *is_kept = NEW_ARRAY(bool, items.count), *is_heavy = NEW_ARRAY(bool, items.count);
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++) {
        memset(is_heavy, false, items.count);
        for (size_t i = 0; i < count; i++) keep_heaviest(items, is_heavy, weight);
        for (size_t i = 0; i < items.count; i++) is_kept[i] |= is_heavy[i];
    }
    memory_free(is_heavy);
    return is_kept;
}

static bool *find_mentioned_callsites(const struct model *model) {
    bool *is_mentioned = NEW_ARRAY(bool, model->callsites.count);
    VECTOR_EACH (finding, model->findings)
        VECTOR_EACH (row, (*finding)->rows)
            if (row->group) is_mentioned[row->group->callsite->index] = true;
    return is_mentioned;
}

static struct layer_use excerpt_of_layer(const struct layer_use *layer, const bool *is_mentioned,
                                         struct excerpt_limits limits) {
    struct layer_use excerpt = *layer;
    if (limits.top) {
        excerpt.callsites.count = MIN(layer->callsites.count, limits.top);
        return excerpt;
    }
    counters_list weights = {0};
    VECTOR_EACH (callsite, layer->callsites) VECTOR_PUSH(weights, &(*callsite)->counters);
    const bool *is_kept = excerpt_choose(weights, limits.callsites);
    memset(&excerpt.callsites, 0, sizeof excerpt.callsites);
    VECTOR_EACH (callsite, layer->callsites)
        if (is_kept[callsite - layer->callsites.items] || is_mentioned[(*callsite)->index])
            VECTOR_PUSH(excerpt.callsites, *callsite);
    return excerpt;
}

struct model *excerpt_of_model(const struct model *model, struct excerpt_limits limits) {
    struct model *excerpt = NEW(struct model);
    *excerpt = *model;
    excerpt->findings.count = MIN(model->findings.count, MAX(limits.findings, limits.top));
    const bool *is_mentioned = find_mentioned_callsites(excerpt);
    excerpt->layers.items = NEW_ARRAY(struct layer_use, model->layers.count);
    for (size_t i = 0; i < model->layers.count; i++)
        excerpt->layers.items[i] = excerpt_of_layer(&model->layers.items[i], is_mentioned, limits);
    return excerpt;
}

// An excerpt keeps the order.
struct layer_use excerpt_left_out(const struct layer_use *whole, const struct layer_use *excerpt) {
    struct layer_use rest = {0};
    size_t next = 0;
    VECTOR_EACH (callsite, whole->callsites)
        if (next < excerpt->callsites.count && excerpt->callsites.items[next] == *callsite)
            next++;
        else
            VECTOR_PUSH(rest.callsites, *callsite);
    rest.totals = model_sum_from(&rest, 0);
    return rest;
}
