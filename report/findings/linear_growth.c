// Arrays that grow by a bounded step.
#include "report/findings/growth.h"
#include "report/findings/wording.h"

enum { MANY_BYTES = 4 << 20, SMALLEST_PART_OF_CALLS = 50 };

extern const struct finding_kind linear_growth_kind;

static uint64_t excess(uint64_t actual, uint64_t needed) {
    return actual > needed ? actual - needed : 0;
}

static bool copies_too_much(const struct arrays *arrays) {
    return arrays->copied_bytes >= 2 * arrays->doubling_bytes;
}

static void describe(struct finding *finding) {
    const struct arrays *arrays = finding->arrays;
    finding->headline =
        text_format("%s grow%s by only about %s at a time, in %s", growth_subject(arrays),
                    arrays->arrays == 1 ? "s" : "", text_size(arrays->step_bytes),
                    text_counted(arrays->steps, "step"));
    growth_describe(finding);
    const char *worst = arrays->always_copied_bytes > arrays->copied_bytes
                            ? text_format("an allocator that always copies would move %s; ",
                                          text_bytes(arrays->always_copied_bytes))
                            : "";
    wording_add_row(finding, "", "%.2f copies of each final byte", arrays_copies_per_byte(arrays));
    wording_add_row(finding, "compare", "%sdoubling would copy at most about %s, in %s", worst,
                    text_bytes(arrays->doubling_bytes),
                    text_counted(arrays->doubling_steps, "step"));
    growth_advise(finding, REMEDY_DOUBLE);
    if (finding->remedy && arrays->reserve_bytes)
        finding->advice = text_format("double the capacity when it is full, or %s",
                                      growth_reserve_advice(arrays));
}

// A runtime that extends a string in place does the best that a script could: any other way to
// build it makes as many calls, and holds more.
static void find(const struct model *model, finding_list *findings) {
    VECTOR_EACH (entry, model->arrays) {
        const struct arrays *arrays = *entry;
        bool is_script = group_language(arrays->group)->runtime;
        if (!arrays->step_bytes || (is_script && !copies_too_much(arrays))) continue;
        struct finding *finding = growth_finding(&linear_growth_kind, arrays);
        if (!finding) continue;
        finding->saving_allocations = excess(arrays->steps, arrays->doubling_steps);
        finding->saving_copied_bytes = excess(arrays->copied_bytes, arrays->doubling_bytes);
        bool calls_too_much = !is_script &&
                              growth_has_many_calls(model, arrays, SMALLEST_PART_OF_CALLS) &&
                              arrays->steps >= 2 * arrays->doubling_steps;
        finding->is_warning =
            calls_too_much || (arrays->copied_bytes >= MANY_BYTES && copies_too_much(arrays));
        describe(finding);
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind linear_growth_kind = {
    "linear-growth", "an array that grows by a bounded step", "linear", find};
