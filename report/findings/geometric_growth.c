// Arrays that grow by a factor. That is healthy, unless many of them each climb to a similar size.
#include <math.h>

#include "report/findings/growth.h"
#include "report/findings/reach.h"
#include "report/findings/wording.h"

enum { MANY_ARRAYS = 1000, SMALLEST_PART_OF_CALLS = 10 };

// The capacity to reserve is one that a tenth of the arrays still outgrow.
enum { REMAINING_STEPS_PART = 10 };

#define DOUBLING_TOLERANCE 0.02

extern const struct finding_kind geometric_growth_kind;

static const char *headline(const struct finding *finding) {
    const struct arrays *arrays = finding->arrays;
    const char *ending = arrays->arrays == 1 ? "s" : "";
    const char *rule = fabs(arrays->factor - 2) < DOUBLING_TOLERANCE
                           ? text_format("double%s", ending)
                           : text_format("grow%s by a factor of %.4g", ending, arrays->factor);
    return text_format("%s %s, %s", growth_subject(arrays), rule,
                       finding->is_warning ? "each to a similar size" : "which is healthy");
}

static void advise(const struct model *model, struct finding *finding) {
    const struct arrays *arrays = finding->arrays;
    finding->saving_allocations = arrays->steps - arrays->steps / REMAINING_STEPS_PART;
    finding->saving_copied_bytes = arrays->copied_bytes;
    finding->is_warning = arrays->arrays >= MANY_ARRAYS &&
                          growth_has_many_calls(model, arrays, SMALLEST_PART_OF_CALLS);
    growth_advise(finding, REMEDY_RESERVE);
    finding->advice = growth_reserve_advice(arrays);
}

static void find(const struct model *model, finding_list *findings) {
    VECTOR_EACH (entry, model->arrays) {
        const struct arrays *arrays = *entry;
        struct finding *finding =
            arrays->factor > 0 ? growth_finding(&geometric_growth_kind, arrays) : NULL;
        if (!finding) continue;
        if (arrays->reserve_bytes && reach_has_layout(arrays->group)) advise(model, finding);
        finding->headline = headline(finding);
        growth_describe(finding);
        wording_add_row(finding, "",
                        "%.2f copies of each final byte; copying at every step makes about %.3g",
                        arrays_copies_per_byte(arrays), 1 / (arrays->factor - 1));
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind geometric_growth_kind = {
    "geometric-growth", "an array that grows by a factor", "geometric", find};
