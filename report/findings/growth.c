#include "report/findings/growth.h"

#include "report/findings/reach.h"
#include "report/findings/wording.h"
#include "report/model/roles.h"

enum {
    FEWEST_BYTES = 16 << 10, // of outgrown storage
    FEWEST_STEPS = 4,
    MANY_CALLS = 20000,
    SHOWN_SIZES = 6,
    SHOWN_OTHERS = 3,
};

struct finding *growth_finding(const struct finding_kind *kind, const struct arrays *arrays) {
    if (arrays->always_copied_bytes < FEWEST_BYTES || arrays->steps < FEWEST_STEPS ||
        !arrays_grow_repeatedly(arrays))
        return NULL;
    struct finding *finding = finding_new(kind, arrays->group);
    finding->arrays = arrays;
    finding->cost = finding_cost(arrays->steps, 0, arrays->copied_bytes);
    return finding;
}

bool growth_has_many_calls(const struct model *model, const struct arrays *arrays, unsigned part) {
    return arrays->steps >= MANY_CALLS &&
           arrays->steps >= finding_totals(model, arrays->group)->allocations / part;
}

const char *growth_subject(const struct arrays *arrays) {
    return arrays->arrays == 1 ? "an array" : text_counted(arrays->arrays, "array");
}

static void describe_sizes(struct finding *finding) {
    const struct arrays *growth = finding->arrays;
    text_list sizes = {0};
    uint64_t last = 0;
    VECTOR_EACH (size, growth->sizes)
        if (sizes.count < SHOWN_SIZES) VECTOR_PUSH(sizes, text_size(last = *size));
    const char *rest = last < growth->max_final_size
                           ? text_format(" ... %s", text_size(growth->max_final_size))
                           : "";
    wording_add_row(finding, "sizes", "%s%s, in %s", text_join(sizes, ", "), rest,
                    growth->is_by_copy ? text_format("%s of allocate, copy, free (inferred)",
                                                     text_counted(growth->steps, "step"))
                                       : text_counted(growth->steps, "realloc"));
    if (growth->arrays == 1) return;
    if (growth->low_final_size == growth->high_final_size)
        wording_add_row(finding, "", "most end at %s", text_size(growth->median_final_size));
    else
        wording_add_row(finding, "", "most end between %s and %s",
                        text_bytes(growth->low_final_size), text_bytes(growth->high_final_size));
}

static void describe_moves(struct finding *finding) {
    const struct arrays *growth = finding->arrays;
    const uint64_t *moves = growth->moves;
    text_list parts = {0};
    VECTOR_PUSH(parts,
                text_format("%s copied in %s", text_bytes(growth->copied_bytes),
                            text_counted(moves[FORMAT_COPIED] + moves[FORMAT_REGROWN], "step")));
    if (moves[FORMAT_REMAPPED])
        VECTOR_PUSH(parts, text_format("%s remapped without copying in %s",
                                       text_bytes(growth->remapped_bytes),
                                       text_count(moves[FORMAT_REMAPPED])));
    if (moves[FORMAT_IN_PLACE])
        VECTOR_PUSH(parts, text_format("%s grew in place", text_count(moves[FORMAT_IN_PLACE])));
    wording_add_row(finding, "moved", "%s", text_join(parts, "; "));
}

void growth_describe(struct finding *finding) {
    const struct arrays *arrays = finding->arrays;
    wording_add_origin(finding, "where");
    if (finding->group->sort.type) wording_add_row(finding, "", "%s", finding->group->sort.type);
    for (size_t i = 0; i < arrays->others.count && i < SHOWN_OTHERS; i++)
        wording_add_row(finding, i ? "" : "also at", "%s",
                        location_text(arrays->others.items[i]->location));
    if (arrays->others.count > SHOWN_OTHERS)
        wording_add_row(finding, "", "and %s",
                        text_counted(arrays->others.count - SHOWN_OTHERS, "more line"));
    describe_sizes(finding);
    describe_moves(finding);
}

const char *growth_reserve_advice(const struct arrays *arrays) {
    if (!arrays->reserve_bytes) return NULL;
    return text_format("%s %s",
                       language_advice(group_language(arrays->group), REMEDY_RESERVE,
                                       arrays->group->sort.container),
                       text_size(arrays->reserve_bytes));
}

void growth_advise(struct finding *finding, enum remedy remedy) {
    wording_advise(
        finding, remedy,
        text_format("about %s allocations", wording_rough_count(finding->saving_allocations)),
        reach_has_layout(finding->group));
}
