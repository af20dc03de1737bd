#include "report/analysis/findings/temporaries.h"

#include <math.h>

#include "report/analysis/findings/finding.h"
#include "report/analysis/shape.h"

enum { FEWEST_FOR_NOTE = 5000, FEWEST_FOR_WARNING = 10000 };
enum { PYTHON_NUMBERS = 36 }; // a mean size: they take 24 to 32 bytes

static double short_lived_blocks(const struct shape *shape) {
    double blocks = 0;
    for (unsigned bucket = 0; 1U << 2 * bucket <= TEMPORARY_LIFETIME; bucket++)
        blocks += shape->lifetimes[bucket];
    return blocks;
}

// Python boxes every intermediate result, and its pools make that cheap. So its temporaries earn
// a note at most, and those of every counting loop none.
static bool is_python_arithmetic(const struct callsite *callsite) {
    return callsite_is_python(callsite) &&
           shape_mean_small_size(&callsite->shape) <= PYTHON_NUMBERS;
}

void temporaries_find(struct model *model, const struct growth_analysis *growth) {
    VECTOR_EACH (entry, model->callsites) {
        const struct callsite *callsite = *entry;
        // A block that realloc replaces has not died.
        double outgrown = callsite->shape.outgrown_blocks;
        double allocations = (double)callsite->counters.allocations - outgrown;
        double blocks =
            fmin(short_lived_blocks(&callsite->shape), callsite->shape.small_blocks) - outgrown;
        if (blocks < FEWEST_FOR_NOTE || blocks < allocations / 2 ||
            callsite->shape.small_blocks - outgrown < 0.9 * allocations ||
            growth_explains(growth, callsite))
            continue;
        if (is_python_arithmetic(callsite)) continue;
        struct finding *finding = finding_add(model, FINDING_TEMPORARIES, callsite);
        finding->saving_allocations = finding->blocks = (uint64_t)round(blocks);
        finding->is_warning = !callsite_is_python(callsite) &&
                              finding->blocks >= FEWEST_FOR_WARNING &&
                              50 * finding->blocks >= finding_totals(model, callsite)->allocations;
        finding->objects = NEW(struct object_evidence);
        finding->objects->min_size = callsite->shape.min_size;
        finding->objects->max_size = callsite->shape.max_small_size;
        finding->objects->short_share = blocks / allocations;
        finding->objects->close_share = -1;
    }
}
