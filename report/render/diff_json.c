#include "report/render/diff_view.h"
#include "report/render/json_parts.h"

static json_t *json_of_changes(const int64_t *changes) {
    json_t *object = json_object();
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        json_object_set_new_nocheck(object, counter_names[i], json_integer(changes[i]));
    return object;
}

static json_t *json_of_callsite(const struct callsite_change *change, const struct view *view) {
    const struct callsite *old = change->sides[BEFORE];
    json_t *object = json_of_location(LATEST(change)->location, view);
    json_object_update_new(object, json_of_changes(change->of));
    json_object_update_new(object,
                           json_pack("{s:s,s:o}", "status", callsite_change_status(change), "old",
                                     old ? json_of_location(old->location, view) : json_null()));
    return object;
}

static json_t *json_of_layer(const struct layer_change *layer, const struct view *view) {
    json_t *callsites = json_array();
    for (size_t i = 0; i < layer->callsites.count && (!view->top || i < view->top); i++)
        json_array_append_new(callsites, json_of_callsite(&layer->callsites.items[i], view));
    return json_pack("{s:o,s:o,s:o,s:o}", "totals", json_of_changes(layer->of), "callsite_count",
                     json_of_count(layer->callsites.count), "changed_callsite_count",
                     json_of_count(layer->changed_count), "callsites", callsites);
}

static json_t *json_of_pools(const struct comparison *comparison, const struct view *view) {
    json_t *pools = json_array();
    VECTOR_EACH (layer, comparison->layers) {
        if (!layer->name) continue;
        json_t *pool = json_pack("{s:s}", "name", layer->name);
        json_object_update_new(pool, json_of_layer(layer, view));
        json_array_append_new(pools, pool);
    }
    return pools;
}

static json_t *json_of_finding_change(const struct comparison *comparison, enum fate fate,
                                      const struct finding_change *change,
                                      const struct view *view) {
    json_t *sides[SIDE_COUNT] = {0};
    for (enum side side = BEFORE; side < SIDE_COUNT; side++)
        if (change->sides[side])
            sides[side] = json_of_finding(comparison->models[side], change->sides[side], view);
    if (fate == FATE_REMAINING && !sides[AFTER]) sides[AFTER] = json_copy(sides[BEFORE]);
    if (sides[BEFORE] && sides[AFTER]) json_object_set_new(sides[AFTER], "old", sides[BEFORE]);
    return sides[AFTER] ? sides[AFTER] : sides[BEFORE];
}

static json_t *json_of_findings(const struct comparison *comparison, const struct view *view) {
    json_t *fates = json_object();
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        json_t *list = json_array();
        VECTOR_EACH (change, comparison->findings[fate])
            json_array_append_new(list, json_of_finding_change(comparison, fate, change, view));
        json_object_set_new(fates, fate_names[fate], list);
    }
    return fates;
}

static json_t *json_of_side(const struct model *model) {
    return json_pack("{s:s,s:b,s:o,s:o,s:o}", "program", model->summary.main->program, "complete",
                     model->is_complete, "runs", json_of_count(model->summary.run_count), "totals",
                     json_of_counters(&model_heap(model)->totals), "peak_overhead_bytes",
                     json_of_count(model->summary.peak_overhead_bytes));
}

static json_t *json_of_comparison(const struct comparison *comparison, const struct view *view) {
    json_t *object = json_pack("{s:b,s:o,s:o,s:o,s:I,s:o}", "complete", comparison->is_complete,
                               "notices", json_of_notices(comparison->notices), "old",
                               json_of_side(comparison->models[BEFORE]), "new",
                               json_of_side(comparison->models[AFTER]), "peak_overhead_bytes",
                               (json_int_t)comparison->peak_overhead_bytes, "findings",
                               json_of_findings(comparison, view));
    json_object_update_new(object, json_of_layer(comparison->layers.items, view));
    json_object_set_new(object, "pools", json_of_pools(comparison, view));
    return object;
}

void render_diff_json(FILE *out, const struct comparison *comparison, const struct view *view) {
    json_print(out, json_of_comparison(comparison, view));
}
