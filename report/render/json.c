#include <math.h>

#include "report/model/callsites.h"
#include "report/model/summary.h"
#include "report/render/json_parts.h"
#include "report/views/timeline.h"

static json_t *json_of_bar(const char *bound, json_t *value, double blocks) {
    return json_pack("{s:o,s:o}", bound, value, "blocks",
                     json_of_count((uint64_t)fmin(round(blocks), 0x1p62)));
}

static json_t *json_of_sizes(const struct shape *shape) {
    json_t *bars = json_array();
    for (unsigned bucket = 0; bucket < FORMAT_SIZE_BUCKETS - 1; bucket++)
        if (shape->sizes[bucket] >= 0.5)
            json_array_append_new(
                bars, json_of_bar("up_to", json_of_count(1ULL << bucket), shape->sizes[bucket]));
    return bars;
}

static json_t *json_of_lifetimes(const struct shape *shape) {
    json_t *bars = json_array();
    for (unsigned bucket = 0; bucket < FORMAT_LIFETIME_BUCKETS; bucket++) {
        if (shape->lifetimes[bucket] < 0.5) continue;
        json_t *bound =
            bucket < FORMAT_LIFETIME_LONG ? json_of_count(1ULL << 2 * bucket) : json_null();
        json_t *bar = json_of_bar("below", bound, shape->lifetimes[bucket]);
        if (bucket == FORMAT_LIFETIME_REMOTE) json_object_set_new(bar, "other_thread", json_true());
        json_array_append_new(bars, bar);
    }
    return bars;
}

static json_t *json_of_stack(const struct stack_use *use, const struct view *view) {
    json_t *frames = json_array(), *object = json_of_counters(&use->counters);
    struct stack_cursor cursor = {use->stack->leaf, 0};
    bool is_cut = false, is_folded = false;
    for (const struct location *location; (location = stack_cursor_next(&cursor));) {
        json_t *frame = json_of_location(location, view);
        json_object_set_new(frame, "inlined", json_boolean(cursor.inlined));
        json_array_append_new(frames, frame);
        is_cut |= frame_is_marker(location->frame, FORMAT_CUT);
        is_folded |= frame_is_gap(location->frame) && !frame_is_marker(location->frame, FORMAT_CUT);
    }
    json_object_update_new(
        object, json_pack("{s:b,s:b,s:o}", "cut", is_cut, "folded", is_folded, "frames", frames));
    return object;
}

json_t *json_of_callsite_facts(const struct callsite *callsite) {
    const struct shape *shape = &callsite->shape;
    const struct unused *unused = &callsite->unused;
    return json_pack(
        "{s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "unchanged_share",
        unused->weight > 0 ? json_real(unused->unchanged / unused->weight) : json_null(),
        "stack_count", json_of_count(callsite->stacks.count), "most_live_blocks",
        json_of_count(callsite->live.most), "peak_overhead_bytes",
        json_of_count(callsite->peak_overhead_bytes), "min_size",
        shape->min_size <= shape->max_size ? json_of_count(shape->min_size) : json_null(),
        "max_size", json_of_count(shape->max_size), "sizes", json_of_sizes(shape), "lifetimes",
        json_of_lifetimes(shape));
}

static json_t *json_of_callsite(const struct callsite *callsite, const struct view *view) {
    json_t *object = json_of_location(callsite->location, view);
    json_object_update_new(object, json_of_counters(&callsite->counters));
    json_object_update_new(object,
                           json_pack("{s:o,s:s?,s:o,s:o}", "id", json_of_count(callsite->index),
                                     "via", callsite->via ? callsite->via->function : NULL,
                                     "inside", json_of_location(callsite->inside, view), "caller",
                                     json_of_location(callsite->caller, view)));
    json_object_update_new(object, json_of_callsite_facts(callsite));
    if (!view->shows_stacks) return object;
    json_t *stacks = json_array();
    VECTOR_EACH (stack, callsite->stacks)
        json_array_append_new(stacks, json_of_stack(*stack, view));
    json_object_set_new(object, "stacks", stacks);
    return object;
}

static json_t *json_of_callsites(const struct layer_use *layer, const struct view *view) {
    json_t *list = json_array();
    for (size_t i = 0; i < layer->callsites.count && (!view->top || i < view->top); i++)
        json_array_append_new(list, json_of_callsite(layer->callsites.items[i], view));
    return list;
}

json_t *json_of_timeline(const struct recording *recording, size_t most_points) {
    json_t *list = json_array();
    timeline_points points = timeline_of(recording, most_points);
    VECTOR_EACH (point, points)
        json_array_append_new(list, json_pack("[ooo]", json_of_count(point->time_ns),
                                              json_of_count(point->live_bytes),
                                              json_of_known_count(point->rss_bytes)));
    memory_free(points.items);
    return list;
}

static json_t *json_of_process(const struct model *model, const struct process_use *use,
                               const struct view *view) {
    const struct process *process = use->process;
    const struct format_header *header = &process->recording.header;
    uint64_t start_ns =
        header->start_time_ns - model->summary.first->process->recording.header.start_time_ns;
    text_list command = process->command;
    if (!view->shows_command_lines) command.count = 1;
    return json_pack("{s:I,s:I,s:s,s:s,s:o,s:b,s:b,s:s?,s:o,s:o,s:o}", "pid",
                     (json_int_t)header->pid, "parent_pid", (json_int_t)header->parent_pid, "host",
                     text_valid(header->host), "program", process->program, "command",
                     json_of_texts(command), "forked", !!(header->state & FORMAT_FORKED), "running",
                     process->ending.kind == ENDING_RUNNING, "ending", ending_text(process->ending),
                     "start_ns", json_of_count(start_ns), "totals", json_of_counters(&use->totals),
                     "timeline", json_of_timeline(&process->recording, SIZE_MAX));
}

static json_t *json_of_summary(const struct summary *summary) {
    return json_pack("{s:o,s:o,s:b,s:I,s:o,s:n,s:o,s:s?}", "turnover",
                     json_of_known_real(summary->turnover), "peak_overhead_bytes",
                     json_of_count(summary->peak_overhead_bytes), "peak_is_approximate",
                     summary->is_peak_approximate, "peak_pid",
                     (json_int_t)summary->highest->process->recording.header.pid, "peak_rss_bytes",
                     json_of_known_count(summary->peak_rss_bytes), "allocator_cpu_share", "wall_ns",
                     json_of_count(summary->wall_ns), "ending", ending_text(summary->ending));
}

json_t *json_of_all_findings(const struct model *model, const struct view *view) {
    json_t *findings = json_array();
    VECTOR_EACH (finding, model->findings)
        json_array_append_new(findings, json_of_finding(model, *finding, view));
    return findings;
}

static json_t *json_of_pools(const struct model *model, const struct view *view) {
    json_t *pools = json_array();
    VECTOR_EACH (layer, model->layers)
        if (layer->name)
            json_array_append_new(pools, json_pack("{s:s,s:o,s:o}", "name", layer->name, "totals",
                                                   json_of_counters(&layer->totals), "callsites",
                                                   json_of_callsites(layer, view)));
    return pools;
}

json_t *json_of_regions(const struct model *model) {
    json_t *regions = json_array();
    VECTOR_EACH (region, model->regions) {
        const struct format_region *sums = &region->sums;
        json_array_append_new(
            regions,
            json_pack("{s:s,s:o,s:o,s:o,s:o,s:o,s:s}", "name", region->name, "entries",
                      json_of_count(sums->entries), "wall_ns", json_of_count(sums->wall_ns),
                      "allocations", json_of_count(sums->allocations), "bytes",
                      json_of_count(sums->bytes), "copied_bytes", json_of_count(sums->copied_bytes),
                      "text", summary_region_text(region)));
    }
    return regions;
}

static json_t *json_of_report(const struct model *model, const struct view *view) {
    json_t *processes = json_array();
    VECTOR_EACH (use, model->processes)
        json_array_append_new(processes, json_of_process(model, use, view));
    const struct layer_use *heap = model_heap(model);
    return json_pack(
        "{s:b,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "complete", model->is_complete,
        "notices", json_of_notices(model->notices), "runs", json_of_count(model->summary.run_count),
        "stack_count", json_of_count(model->summary.stack_count), "callsite_count",
        json_of_count(heap->callsites.count), "totals", json_of_counters(&heap->totals), "summary",
        json_of_summary(&model->summary), "findings", json_of_all_findings(model, view),
        "callsites", json_of_callsites(heap, view), "pools", json_of_pools(model, view), "regions",
        json_of_regions(model), "processes", processes);
}

void render_json(FILE *out, const struct model *model, const struct view *view) {
    json_print(out, json_of_report(model, view));
}
