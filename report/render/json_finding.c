#include "report/analysis/findings/wording.h"
#include "report/render/json_parts.h"

static const char *const holder_kinds[] = {
    [HOLDER_BLOCK] = "block", [HOLDER_STATIC] = "static", [HOLDER_STACK] = "stack"};
static const char *const layouts[] = {"values", "buffer", "tagged-union"};

static void set_count(json_t *object, const char *name, uint64_t count) {
    json_object_set_new(object, name, json_of_count(count));
}

static json_t *json_of_callsite(const struct callsite *callsite, const struct view *view) {
    json_t *object = json_of_location(callsite->location, view);
    set_count(object, "id", callsite->index);
    return object;
}

static json_t *json_of_holder(const struct holder *holder, const struct view *view) {
    if (holder->kind == HOLDER_NONE) return json_null();
    json_t *object = holder->callsite ? json_of_callsite(holder->callsite, view)
                                      : json_pack("{s:n,s:n,s:n}", "function", "file", "line");
    json_object_update_new(
        object, json_pack("{s:s,s:s?,s:s}", "kind", holder_kinds[holder->kind], "symbol",
                          holder->data ? holder->data->locations.items[0].function : NULL, "text",
                          wording_holder(holder)));
    return object;
}

static json_t *json_of_objects(const struct finding *finding, const struct view *view) {
    const struct object_evidence *objects = finding->objects;
    json_t *object = json_object(), *nested = json_array(), *outer = json_array();
    set_count(object, "min_size", objects->min_size);
    set_count(object, "max_size", objects->max_size);
    VECTOR_EACH (entry, objects->nested)
        json_array_append_new(nested,
                              json_pack("{s:o,s:o,s:o,s:i}", "callsite",
                                        json_of_callsite(entry->callsite, view), "blocks",
                                        json_of_count(entry->blocks), "mean_size",
                                        json_of_count(entry->mean_size), "depth", entry->depth));
    VECTOR_EACH (holder, objects->outer_holders)
        json_array_append_new(outer, json_of_holder(holder, view));
    json_object_set_new(object, "nested", nested);
    json_object_set_new(object, "outer_holders", outer);
    if (finding->kind == FINDING_TEMPORARIES) {
        json_object_set_new(object, "short_lived_share", json_of_known_real(objects->short_share));
        return object;
    }
    set_count(object, "data_bytes", objects->data_bytes);
    set_count(object, "overhead_bytes", objects->overhead_bytes);
    set_count(object, "pointer_bytes", objects->pointer_bytes);
    set_count(object, "flat_bytes", objects->flat_bytes);
    json_object_update_new(
        object,
        json_pack("{s:s,s:o,s:o,s:o}", "layout", layouts[objects->layout], "stride",
                  json_of_known_count(objects->stride), "scattered_share",
                  objects->close_share < 0 ? json_null() : json_real(1 - objects->close_share),
                  "links", json_of_known_real(objects->links)));
    return object;
}

static void set_moves(json_t *object, const uint64_t *moves) {
    set_count(object, "in_place", moves[FORMAT_IN_PLACE]);
    set_count(object, "copied", moves[FORMAT_COPIED] + moves[FORMAT_REGROWN]);
    set_count(object, "remapped", moves[FORMAT_REMAPPED]);
}

static json_t *json_of_staircase(const struct growth_evidence *growth) {
    json_t *list = json_array();
    VECTOR_EACH (step, growth->staircase) {
        json_t *object = json_object();
        set_count(object, "old_size", step->old_size);
        set_count(object, "new_size", step->new_size);
        set_count(object, "steps", step->count);
        set_moves(object, step->moves);
        set_count(object, "old_bytes", step->old_bytes);
        set_count(object, "copied_bytes", step->copied_bytes);
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *json_of_growth(const struct growth_evidence *growth, const struct view *view) {
    json_t *object = json_pack("{s:s}", "via", growth->is_by_copy ? "copy" : "realloc");
    if (growth->factor > 0)
        json_object_set_new(object, "factor", json_real(growth->factor));
    else
        set_count(object, "step_bytes", growth->step_bytes);
    set_count(object, "arrays", growth->arrays);
    set_count(object, "steps", growth->steps);
    set_moves(object, growth->moves);
    set_count(object, "copied_bytes", growth->copied_bytes);
    set_count(object, "remapped_bytes", growth->remapped_bytes);
    set_count(object, "always_copied_bytes", growth->always_copied_bytes);
    set_count(object, "doubling_bytes", growth->doubling_bytes);
    set_count(object, "final_bytes", growth->final_bytes);
    json_t *sizes = json_array(), *others = json_array();
    VECTOR_EACH (size, growth->sizes) json_array_append_new(sizes, json_of_count(*size));
    VECTOR_EACH (other, growth->others)
        json_array_append_new(others, json_of_callsite(*other, view));
    json_object_update_new(
        object, json_pack("{s:f,s:{s:o,s:o,s:o,s:o},s:o,s:o,s:o,s:o}", "copies_per_final_byte",
                          growth_copies_per_byte(growth), "final_sizes", "low",
                          json_of_count(growth->low_final_size), "median",
                          json_of_count(growth->median_final_size), "high",
                          json_of_count(growth->high_final_size), "max",
                          json_of_count(growth->max_final_size), "reserve_bytes",
                          json_of_known_count(growth->reserve_bytes), "sizes", sizes,
                          "other_callsites", others, "staircase", json_of_staircase(growth)));
    return object;
}

static json_t *json_of_rows(const struct finding *finding, const struct view *view) {
    json_t *rows = json_array();
    VECTOR_EACH (row, finding->rows)
        json_array_append_new(
            rows, json_pack("{s:s,s:s,s:o*}", "label", row->label, "text", row->text, "callsite",
                            row->callsite ? json_of_callsite(row->callsite, view) : NULL));
    return rows;
}

json_t *json_of_finding(const struct model *model, const struct finding *finding,
                        const struct view *view) {
    json_t *object = json_pack("{s:s,s:s,s:s,s:o,s:s?}", "kind", finding_kind_names[finding->kind],
                               "severity", finding_severity(finding), "headline", finding->headline,
                               "callsite", json_of_callsite(finding->callsite, view), "pool",
                               model->layers.items[finding->callsite->key.layer].name);
    if (finding->growth) {
        json_object_set_new(object, "growth", json_of_growth(finding->growth, view));
        set_count(object, "saving_copied_bytes", finding->saving_copied_bytes);
    } else {
        json_object_set_new(object, "holder", json_of_holder(&finding->objects->holder, view));
        set_count(object, "blocks", finding->blocks);
        set_count(object, "saving_bytes", finding->saving_bytes);
        json_object_set_new(object, "objects", json_of_objects(finding, view));
    }
    set_count(object, "saving_allocations", finding->saving_allocations);
    json_object_update_new(object,
                           json_pack("{s:o,s:s?,s:s?}", "evidence", json_of_rows(finding, view),
                                     "advice", finding->advice, "gain", finding->gain));
    return object;
}
