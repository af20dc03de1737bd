#include "report/analysis/findings/finding.h"

#include "report/analysis/findings/wording.h"
#include "report/analysis/python.h"

const char *const finding_kind_names[] = {"boxed-array", "linked-nodes",  "small-objects",
                                          "temporaries", "linear-growth", "geometric-growth"};

struct finding *finding_add(struct model *model, enum finding_kind kind,
                            const struct callsite *callsite) {
    struct finding *finding = NEW(struct finding);
    finding->kind = kind;
    finding->callsite = callsite;
    VECTOR_PUSH(model->findings, finding);
    return finding;
}

// Only for ranking, in rough nanoseconds: a malloc and free, touching a new byte, copying one.
static double cost_of(const struct finding *finding) {
    uint64_t copied = finding->growth ? finding->growth->copied_bytes : 0;
    uint64_t calls = finding->growth ? finding->growth->steps : finding->saving_allocations;
    return 20 * (double)calls + 0.25 * (double)finding->saving_bytes + 0.05 * (double)copied;
}

static int costliest_first(const void *left, const void *right) {
    const struct finding *a = *(struct finding *const *)left, *b = *(struct finding *const *)right;
    if (a->is_warning != b->is_warning) return a->is_warning ? -1 : 1;
    int order = COMPARE(cost_of(b), cost_of(a));
    return order ? order : COMPARE(a->callsite->index, b->callsite->index);
}

static void drop_loading(struct model *model) {
    size_t kept = 0;
    VECTOR_EACH (finding, model->findings)
        if (!python_is_loading((*finding)->callsite)) model->findings.items[kept++] = *finding;
    model->findings.count = kept;
}

void findings_finish(struct model *model) {
    drop_loading(model);
    VECTOR_EACH (finding, model->findings)
        ((*finding)->growth ? wording_describe_growth : wording_describe_objects)(*finding);
    VECTOR_SORT(model->findings, costliest_first);
}
