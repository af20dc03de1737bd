#include <sys/param.h>

#include "report/model/callsites.h"
#include "report/model/roles.h"
#include "report/model/summary.h"
#include "report/render/html_stacks.h"
#include "report/views/call_tree.h"
#include "report/views/excerpt.h"
#include "report/views/figures.h"

struct writer {
    const struct model *model, *excerpt;
    const struct html_budget *budget;
    const struct call_paths *paths;
    struct html_frames *frames;
    struct html_stacks *stacks;
};

static json_t *json_of_stack(const struct writer *writer, const struct stack_use *use) {
    json_t *frames = json_array();
    struct stack_cursor cursor = {use->stack->leaf, 0};
    size_t depth = 0, callsite_depth = call_paths_callsite_depth(use);
    for (const struct location *location; (location = stack_cursor_next(&cursor));)
        if (depth++ < callsite_depth + writer->budget->frames_per_stack)
            json_array_append_new(
                frames, json_of_count(html_frame(writer->frames, location,
                                                 role_stands_out(location, writer->model))));
    return json_pack("{s:o,s:o,s:o,s:o}", "weights", html_weights(&use->counters), "depth",
                     json_of_count(depth), "callsite_depth", json_of_count(callsite_depth),
                     "frames", frames);
}

static json_t *json_of_stacks(const struct writer *writer, const struct callsite *callsite) {
    counters_list weights = {0};
    VECTOR_EACH (use, callsite->stacks) VECTOR_PUSH(weights, &(*use)->counters);
    const bool *is_kept = excerpt_choose_by_each(weights, writer->budget->stacks_per_callsite);
    json_t *stacks = json_array();
    for (size_t i = 0; i < weights.count; i++)
        if (is_kept[i])
            json_array_append_new(stacks, json_of_stack(writer, callsite->stacks.items[i]));
    return stacks;
}

// [depth, frame, weights...], without the zeros at the end. Most rows weigh the same as the one
// before, and then have no weights at all.
static json_t *json_of_row(const struct writer *writer, const struct call_row *row) {
    json_t *list = json_array();
    json_array_append_new(list, json_of_count(row->depth));
    json_array_append_new(
        list, row->function ? json_of_count(html_frame(writer->frames, row->function, false))
                            : json_null());
    if (row->depth && memcmp(row->weights, row[-1].weights, sizeof row->weights) == 0) return list;
    size_t count = WEIGHT_COUNT;
    while (count && !row->weights[count - 1]) count--;
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_of_count(row->weights[i]));
    return list;
}

static json_t *json_of_tree(const struct writer *writer, const struct call_tree *tree) {
    json_t *rows = json_array();
    VECTOR_EACH (row, tree->rows) json_array_append_new(rows, json_of_row(writer, row));
    return json_pack("{s:o,s:o,s:f}", "rows", rows, "folded_stacks",
                     json_of_count(tree->folded_stacks), "folded_share", tree->folded_share);
}

// [allocations, bytes] of each callsite: all that the map needs.
static json_t *json_of_points(const struct layer_use *layer) {
    json_t *points = json_array();
    VECTOR_EACH (callsite, layer->callsites)
        json_array_append_new(points,
                              json_pack("[oo]", json_of_count((*callsite)->counters.allocations),
                                        json_of_count((*callsite)->counters.bytes)));
    return points;
}

// The most that one callsite has of each weight.
static json_t *json_of_highest_weights(const struct layer_use *layer) {
    json_t *weights = json_array();
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++) {
        uint64_t most = 0;
        VECTOR_EACH (callsite, layer->callsites)
            most = MAX(most, counters_weight(&(*callsite)->counters, weight));
        json_array_append_new(weights, json_of_count(most));
    }
    return weights;
}

// Most counters of most callsites are 0, and take no room.
static json_t *json_of_callsite(const struct writer *writer, const struct callsite *callsite) {
    const struct location *location = callsite->location;
    const char *module =
        !location->file && location_address(location) ? location->frame->key.place->path : NULL;
    json_t *object =
        json_pack("{s:o,s:o,s:s*,s:o,s:o,s:o}", "id", json_of_count(callsite->index), "frame",
                  json_of_count(html_frame(writer->frames, location, true)), "module", module,
                  "via", callsite->via ? html_function_name(callsite->via) : json_null(), "weights",
                  html_weights(&callsite->counters), "stacks", json_of_stacks(writer, callsite));
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        if (callsite->counters.of[i])
            json_object_set_new(object, counter_names[i], json_of_count(callsite->counters.of[i]));
    if (callsite->inside)
        json_object_set_new(object, "inside_text", json_string(location_text(callsite->inside)));
    if (callsite->caller)
        json_object_set_new(object, "caller_text", json_string(location_text(callsite->caller)));
    json_object_update_new(object, json_of_callsite_facts(callsite));
    return object;
}

static json_t *json_of_trees(const struct writer *writer, uint32_t layer) {
    struct call_tree trees[CALL_DIRECTION_COUNT];
    call_trees_build(trees, writer->paths, writer->model, layer, writer->budget->tree_functions);
    return json_pack("{s:o,s:o}", "top-down", json_of_tree(writer, &trees[CALLS_TOP_DOWN]),
                     "bottom-up", json_of_tree(writer, &trees[CALLS_BOTTOM_UP]));
}

static json_t *json_of_layer(const struct writer *writer, uint32_t layer) {
    const struct layer_use *whole = &writer->model->layers.items[layer];
    const struct layer_use *excerpt = &writer->excerpt->layers.items[layer];
    const struct layer_use left_out = excerpt_left_out(whole, excerpt);
    json_t *callsites = json_array();
    VECTOR_EACH (callsite, excerpt->callsites)
        json_array_append_new(callsites, json_of_callsite(writer, *callsite));
    return json_pack("{s:s?,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "name", whole->name, "weights",
                     html_weights(&whole->totals), "callsite_count",
                     json_of_count(whole->callsites.count), "callsites", callsites, "left_out",
                     html_weights(&left_out.totals), "most_left_out",
                     json_of_highest_weights(&left_out), "unlisted", json_of_points(&left_out),
                     "trees", json_of_trees(writer, layer), "stacks_at",
                     json_of_count(html_stacks_add(writer->stacks, writer->model, layer)));
}

static json_t *json_of_figures(const struct model *model) {
    const struct figures figures = figures_of_model(model);
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:s?,s:s?,s:s,s:s,s:s}", "allocated", figures.allocated,
                     "turnover", figures.turnover, "peak", figures.peak, "peak_scope",
                     figures.peak_scope, "peak_parts", figures.peak_parts, "reallocs",
                     figures.reallocs, "regrown", figures.regrown, "frees", figures.frees,
                     "unfreed", figures.unfreed, "unfreed_in", figures.unfreed_in);
}

json_t *html_report(const struct model *model, const struct html_budget *budget,
                    const struct call_paths *paths, struct html_frames *frames,
                    struct html_stacks *stacks) {
    const struct model *excerpt = excerpt_of_model(
        model, (struct excerpt_limits){budget->callsites, budget->findings, frames->view->top});
    const struct writer writer = {model, excerpt, budget, paths, frames, stacks};
    json_t *heap = json_of_layer(&writer, 0), *pools = json_array();
    for (uint32_t layer = 1; layer < model->layers.count; layer++)
        if (model->layers.items[layer].callsites.count)
            json_array_append_new(pools, json_of_layer(&writer, layer));
    json_t *report = json_pack(
        "{s:b,s:o,s:o,s:o,s:o,s:o,s:o,s:s?,s:o,s:o,s:o}", "complete", model->is_complete, "notices",
        html_notices(model->notices), "ending", html_ending(model->summary.ending), "wall_ns",
        json_of_count(model->summary.wall_ns), "figures", json_of_figures(model), "findings",
        json_of_all_findings(excerpt, frames->view), "finding_count",
        json_of_count(model->findings.count), "without_findings", summary_without_findings(model),
        "regions", json_of_regions(model), "stacks_per_callsite",
        json_of_count(budget->stacks_per_callsite), "pools", pools);
    json_object_update_new(report, heap);
    return report;
}
