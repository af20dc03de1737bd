#include "report/findings/wording.h"
#include "report/model/shape.h"
#include "report/render/json_parts.h"

static const char *const holder_kinds[] = {
    [HOLDER_BLOCK] = "block", [HOLDER_STATIC] = "static", [HOLDER_STACK] = "stack"};

static void set_count(json_t *object, const char *name, uint64_t count) {
    json_object_set_new(object, name, json_of_count(count));
}

static json_t *json_of_line(const struct group *group, const struct view *view) {
    json_t *object = json_of_location(group->location, view);
    set_count(object, "id", group->callsite->index);
    json_object_set_new(object, "inside", json_of_location(group->inside, view));
    return object;
}

static json_t *json_of_holder(const struct holder *holder, const struct view *view) {
    if (holder->kind == HOLDER_NONE) return json_null();
    json_t *object = holder->group ? json_of_line(holder->group, view)
                                   : json_pack("{s:n,s:n,s:n}", "function", "file", "line");
    json_object_update_new(
        object, json_pack("{s:s,s:s?,s:s}", "kind", holder_kinds[holder->kind], "symbol",
                          holder->data ? holder->data->locations.items[0].function : NULL, "text",
                          wording_holder(holder)));
    return object;
}

static json_t *json_of_layout(const struct object_layout *layout, const struct view *view) {
    json_t *nested = json_array(), *outer = json_array();
    VECTOR_EACH (entry, layout->nested)
        json_array_append_new(
            nested,
            json_pack("{s:o,s:o,s:o,s:i}", "callsite", json_of_line(entry->group, view), "blocks",
                      json_of_count(entry->group->live.most), "mean_size",
                      json_of_count(finding_whole(shape_mean_small_size(&entry->group->shape))),
                      "depth", entry->depth));
    VECTOR_EACH (holder, layout->outer_holders)
        json_array_append_new(outer, json_of_holder(holder, view));
    json_t *object =
        json_pack("{s:o,s:o,s:s,s:o,s:o,s:o}", "nested", nested, "outer_holders", outer, "layout",
                  layout->shape, "stride", json_of_known_count(layout->stride), "scattered_share",
                  layout->close_share < 0 ? json_null() : json_real(1 - layout->close_share),
                  "links", json_of_known_real(layout->links));
    set_count(object, "data_bytes", layout->data_bytes);
    set_count(object, "overhead_bytes", layout->overhead_bytes);
    set_count(object, "pointer_bytes", layout->pointer_bytes);
    set_count(object, "flat_bytes", layout->flat_bytes);
    return object;
}

static json_t *json_of_objects(const struct finding *finding, const struct view *view) {
    json_t *object = finding->layout ? json_of_layout(finding->layout, view)
                                     : json_pack("{s:[],s:[]}", "nested", "outer_holders");
    set_count(object, "min_size", finding->min_size);
    set_count(object, "max_size", finding->max_size);
    VECTOR_EACH (figure, finding->figures)
        json_object_set_new(object, figure->name,
                            figure->is_whole ? json_of_count(finding_whole(figure->value))
                                             : json_of_known_real(figure->value));
    return object;
}

static void set_moves(json_t *object, const uint64_t *moves) {
    set_count(object, "in_place", moves[FORMAT_IN_PLACE]);
    set_count(object, "copied", moves[FORMAT_COPIED] + moves[FORMAT_REGROWN]);
    set_count(object, "remapped", moves[FORMAT_REMAPPED]);
}

static json_t *json_of_staircase(const struct arrays *growth) {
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

static json_t *json_of_growth(const struct arrays *growth, const struct view *view) {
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
    VECTOR_EACH (other, growth->others) json_array_append_new(others, json_of_line(*other, view));
    json_object_update_new(
        object, json_pack("{s:f,s:{s:o,s:o,s:o,s:o},s:o,s:o,s:o,s:o}", "copies_per_final_byte",
                          arrays_copies_per_byte(growth), "final_sizes", "low",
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
        json_array_append_new(rows, json_pack("{s:s,s:s,s:o*}", "label", row->label, "text",
                                              row->text, "callsite",
                                              row->group ? json_of_line(row->group, view) : NULL));
    return rows;
}

json_t *json_of_finding(const struct model *model, const struct finding *finding,
                        const struct view *view) {
    const struct group *group = finding->group;
    json_t *object = json_pack("{s:s,s:s,s:s,s:o,s:s?,s:s?,s:s?}", "kind", finding->kind->name,
                               "severity", finding_severity(finding), "headline", finding->headline,
                               "callsite", json_of_line(group, view), "pool",
                               model->layers.items[group->callsite->key.layer].name, "type",
                               group->sort.type, "remedy", remedy_names[finding->remedy]);
    if (finding->arrays) {
        json_object_set_new(object, "growth", json_of_growth(finding->arrays, view));
    } else {
        json_object_set_new(object, "holder",
                            finding->layout ? json_of_holder(&finding->layout->holder, view)
                                            : json_null());
        set_count(object, "blocks", finding->blocks);
        json_object_set_new(object, "objects", json_of_objects(finding, view));
    }
    set_count(object, "saving_bytes", finding->saving_bytes);
    set_count(object, "saving_peak_bytes", finding->saving_peak_bytes);
    set_count(object, "saving_copied_bytes", finding->saving_copied_bytes);
    set_count(object, "saving_allocations", finding->saving_allocations);
    json_object_update_new(object,
                           json_pack("{s:o,s:s?,s:s?}", "evidence", json_of_rows(finding, view),
                                     "advice", finding->advice, "gain", finding->gain));
    return object;
}
