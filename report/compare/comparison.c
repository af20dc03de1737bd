#include "report/compare/comparison.h"

#include <math.h>

#include "report/compare/fitness.h"
#include "report/compare/matching.h"

enum { PEAK_NOISE_PART = 50 };

const char *const fate_names[] = {"fixed", "new", "remaining"};

static const char *name_of(const struct model *model) {
    return text_valid(model->profile->directories.items[0]);
}

static void require_equal_runs(const struct model *old, const struct model *new) {
    if (old->summary.run_count == new->summary.run_count) return;
    fail("%s holds %s and %s holds %s, so they cannot be compared; record each into a directory of "
         "its own",
         name_of(old), text_counted(old->summary.run_count, "run"), name_of(new),
         text_counted(new->summary.run_count, "run"));
}

static struct layer_change *layer_named(struct comparison *comparison, const char *name) {
    static const struct layer_use empty;
    VECTOR_EACH (layer, comparison->layers)
        if (name && layer->name ? strcmp(name, layer->name) == 0 : name == layer->name)
            return layer;
    VECTOR_PUSH(comparison->layers, (struct layer_change){name, .sides = {&empty, &empty}});
    return &comparison->layers.items[comparison->layers.count - 1];
}

static void subtract(int64_t *changes, const struct counters *old, const struct counters *new) {
    for (size_t i = 0; i < COUNTER_COUNT; i++) changes[i] = (int64_t)(new->of[i] - old->of[i]);
}

static void compare_layers(struct comparison *comparison) {
    for (enum side side = BEFORE; side < SIDE_COUNT; side++)
        VECTOR_EACH (layer, comparison->models[side]->layers)
            layer_named(comparison, layer->name)->sides[side] = layer;
    VECTOR_EACH (layer, comparison->layers)
        subtract(layer->of, &layer->sides[BEFORE]->totals, &layer->sides[AFTER]->totals);
}

// A change is as large as its shares of the totals, so that no one counter hides the others.
static void add_change(struct layer_change *layer, const struct callsite *old,
                       const struct callsite *new) {
    static const struct counters none;
    const struct counters *before = old ? &old->counters : &none;
    const struct counters *after = new ? &new->counters : &none;
    struct callsite_change change = {.sides = {old, new}};
    subtract(change.of, before, after);
    double bytes = (double)(layer->sides[BEFORE]->totals.bytes + layer->sides[AFTER]->totals.bytes);
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++) {
        change.weights[weight] =
            (int64_t)(counters_weight(after, weight) - counters_weight(before, weight));
        change.is_changed |= change.weights[weight] != 0;
        double whole = (double)(counters_weight(&layer->sides[BEFORE]->totals, weight) +
                                counters_weight(&layer->sides[AFTER]->totals, weight));
        if (weight == WEIGHT_COPIED || weight == WEIGHT_UNFREED) whole = bytes;
        change.size += fabs((double)change.weights[weight]) / (whole + 1);
    }
    layer->changed_count += change.is_changed;
    VECTOR_PUSH(layer->callsites, change);
}

static int largest_change_first(const void *left, const void *right) {
    const struct callsite_change *a = left, *b = right;
    int order = COMPARE(b->is_changed, a->is_changed);
    if (!order) order = COMPARE(b->size, a->size);
    if (!order) order = COMPARE(!a->sides[AFTER], !b->sides[AFTER]);
    return order ? order : COMPARE(LATEST(a)->index, LATEST(b)->index);
}

// Returns each new callsite's old self, by index.
static const struct callsite **compare_callsites(struct comparison *comparison) {
    identity_list identities[SIDE_COUNT] = {0};
    identities_describe(comparison->models, identities);
    matching_pair(identities);
    const struct callsite **origins = NEW_ARRAY(const struct callsite *, identities[AFTER].count);
    for (enum side side = BEFORE; side < SIDE_COUNT; side++)
        VECTOR_EACH (identity, identities[side]) {
            const struct callsite *callsite = identity->callsite;
            struct layer_change *layer = layer_named(
                comparison, comparison->models[side]->layers.items[callsite->key.layer].name);
            if (side == AFTER) {
                origins[callsite->index] = identity->partner ? identity->partner->callsite : NULL;
                add_change(layer, origins[callsite->index], callsite);
            } else if (!identity->partner) {
                add_change(layer, callsite, NULL);
            }
        }
    VECTOR_EACH (layer, comparison->layers) VECTOR_SORT(layer->callsites, largest_change_first);
    return origins;
}

// 0 if it is not the same finding. One line can have several of a family, for different types.
static int likeness(const struct finding *old, const struct finding *new,
                    const struct callsite **origins) {
    if (old->group->callsite != origins[new->group->callsite->index] ||
        strcmp(old->kind->family, new->kind->family) != 0)
        return 0;
    const struct group *a = old->group, *b = new->group;
    bool has_same_type = a->sort.type && b->sort.type && strcmp(a->sort.type, b->sort.type) == 0;
    bool has_same_source = a->location->source && b->location->source &&
                           strcmp(a->location->source, b->location->source) == 0;
    return 1 + 4 * has_same_source + 2 * has_same_type + (old->min_size == new->min_size);
}

static bool owns_blocks_of(const struct finding *owner, const struct callsite *callsite,
                           const struct callsite **origins) {
    VECTOR_EACH (nested, owner->layout->nested) {
        const struct callsite *own = nested->group->callsite;
        if ((origins ? origins[own->index] : own) == callsite) return true;
    }
    return false;
}

// Objects can head a finding in one profile, and be part of their owners' in the other.
static bool is_regrouped(const struct finding *old, const struct finding *new,
                         const struct callsite **origins) {
    return old->layout && new->layout &&
           (owns_blocks_of(new, old->group->callsite, origins) ||
            owns_blocks_of(old, origins[new->group->callsite->index], NULL));
}

// The old finding that is most like the new one, and is not taken; their count if there is none.
static size_t find_former(finding_list olds, const bool *is_taken, const struct finding *new,
                          const struct callsite **origins) {
    size_t best = olds.count;
    int highest = 0;
    for (size_t i = 0; i < olds.count; i++) {
        int score = is_taken[i] ? 0 : likeness(olds.items[i], new, origins);
        if (score <= highest) continue;
        best = i;
        highest = score;
    }
    return best;
}

// Every remedy lowers the calls or the memory of its callsite. Without that, a finding is gone only
// because a sample missed it or the rest of the program grew.
static bool is_untouched(const struct finding *old, const struct model *new,
                         const struct callsite **origins) {
    const struct callsite *before = old->group->callsite;
    VECTOR_EACH (layer, new->layers)
        VECTOR_EACH (callsite, layer->callsites) {
            if (origins[(*callsite)->index] != before) continue;
            const struct counters *was = &before->counters, *is = &(*callsite)->counters;
            return is->allocations == was->allocations && is->bytes == was->bytes &&
                   was->peak_bytes &&
                   is->peak_bytes >= was->peak_bytes - was->peak_bytes / PEAK_NOISE_PART;
        }
    return false;
}

static void compare_findings(struct comparison *comparison, const struct callsite **origins) {
    finding_list olds = comparison->models[BEFORE]->findings;
    bool *is_taken = NEW_ARRAY(bool, olds.count + 1), *remains = NEW_ARRAY(bool, olds.count + 1);
    VECTOR_EACH (finding, comparison->models[AFTER]->findings) {
        size_t former = find_former(olds, is_taken, *finding, origins);
        is_taken[former] = remains[former] = true;
        for (size_t i = 0; i < olds.count; i++) {
            if (!is_regrouped(olds.items[i], *finding, origins)) continue;
            remains[i] = true;
            if (former == olds.count) former = i;
        }
        const struct finding *old = former < olds.count ? olds.items[former] : NULL;
        VECTOR_PUSH(comparison->findings[old ? FATE_REMAINING : FATE_NEW],
                    (struct finding_change){{old, *finding}});
    }
    for (size_t i = 0; i < olds.count; i++) {
        if (remains[i]) continue;
        bool is_left = is_untouched(olds.items[i], comparison->models[AFTER], origins);
        VECTOR_PUSH(comparison->findings[is_left ? FATE_REMAINING : FATE_FIXED],
                    (struct finding_change){.sides[BEFORE] = olds.items[i]});
    }
}

static bool is_among(notice_list notices, const char *text) {
    VECTOR_EACH (other, notices)
        if (strcmp(other->text, text) == 0) return true;
    return false;
}

static void add_notice(struct comparison *comparison, enum notice_kind kind, const char *subject,
                       const char *text) {
    VECTOR_PUSH(comparison->notices, (struct notice){kind, text_format("%s: %s", subject, text)});
}

static void collect_notices(struct comparison *comparison) {
    static const char *const subjects[] = {"Old profile", "New profile"};
    for (enum side side = BEFORE; side < SIDE_COUNT; side++) {
        fault_list faults = fitness_faults(comparison->models[side]);
        VECTOR_EACH (fault, faults)
            add_notice(comparison, NOTICE_LOSS, subjects[side], fault->text);
    }
    if (comparison->notices.count)
        VECTOR_PUSH(
            comparison->notices,
            (struct notice){
                NOTICE_REMARK,
                "What looks fixed or new below may only be missing from one of the profiles."});
    for (enum side side = BEFORE; side < SIDE_COUNT; side++)
        VECTOR_EACH (notice, comparison->models[side]->notices) {
            bool is_shared = is_among(comparison->models[!side]->notices, notice->text);
            if (notice->kind != NOTICE_REMARK || (is_shared && side == AFTER)) continue;
            add_notice(comparison, NOTICE_REMARK, is_shared ? "Both" : subjects[side],
                       notice->text);
        }
}

const struct comparison *comparison_build(const struct model *old, const struct model *new) {
    require_equal_runs(old, new);
    struct comparison *comparison = NEW(struct comparison);
    comparison->models[BEFORE] = old;
    comparison->models[AFTER] = new;
    comparison->is_complete = old->is_complete && new->is_complete;
    comparison->peak_overhead_bytes =
        (int64_t)(new->summary.peak_overhead_bytes - old->summary.peak_overhead_bytes);
    compare_layers(comparison);
    compare_findings(comparison, compare_callsites(comparison));
    collect_notices(comparison);
    return comparison;
}

const char *callsite_change_status(const struct callsite_change *change) {
    if (!change->sides[BEFORE]) return "new";
    if (!change->sides[AFTER]) return "gone";
    return change->is_changed ? "changed" : "same";
}

static figure_list figures_of(const struct model *model, const struct layer_change *layer,
                              enum side side) {
    const struct counters *totals = &layer->sides[side]->totals;
    uint64_t overhead = layer->name ? 0 : model->summary.peak_overhead_bytes;
    const struct figure figures[] = {
        {"allocations", {totals->allocations}, false, false, .is_headline = true},
        {"allocated", {totals->bytes}, true, false, .is_headline = true},
        {"peak requested",
         {totals->peak_bytes},
         true,
         .is_estimate = model->summary.is_peak_approximate},
        {"allocator overhead", {overhead}, true, .is_estimate = true},
        {"peak with overhead",
         {layer->name ? 0 : totals->peak_bytes + overhead},
         true,
         true,
         .is_headline = true},
        {"reallocs", {totals->reallocs}, false, .is_estimate = false},
        {"copied", {totals->copied_bytes}, true, false, .is_headline = true},
        {"regrown", {totals->regrown_bytes}, true, .is_estimate = true},
        {"unfreed", {totals->unfreed_bytes}, true, .is_estimate = false},
    };
    figure_list list = {0};
    for (size_t i = 0; i < LENGTH(figures); i++) VECTOR_PUSH(list, figures[i]);
    return list;
}

figure_list comparison_figures(const struct comparison *comparison,
                               const struct layer_change *layer) {
    figure_list old = figures_of(comparison->models[BEFORE], layer, BEFORE);
    figure_list new = figures_of(comparison->models[AFTER], layer, AFTER), both = {0};
    for (size_t i = 0; i < old.count; i++) {
        struct figure figure = old.items[i];
        figure.sides[AFTER] = new.items[i].sides[0];
        figure.is_estimate |= new.items[i].is_estimate;
        if (figure.sides[BEFORE] || figure.sides[AFTER]) VECTOR_PUSH(both, figure);
    }
    return both;
}
