// Containers or buffers that are duplicated again and again.
#include "report/findings/churn.h"
#include "report/findings/reach.h"
#include "report/findings/wording.h"

enum { MANY_BYTES = 64 << 20 };

extern const struct finding_kind copies_kind;

static struct amount measure(const struct group *group) {
    if (!churn_is_copying(group)) return (struct amount){0};
    double share = (double)group->frees / (double)group->allocations;
    return (struct amount){(double)group->frees, .bytes = share * (double)group->bytes};
}

static void describe(struct finding *finding, const struct line_sum *sum) {
    const struct group *group = finding->group;
    finding->saving_copied_bytes = finding_whole(sum->amount.bytes);
    VECTOR_PUSH(finding->figures,
                (struct finding_figure){"most_live_blocks", (double)group->live.most, true});
    finding->headline =
        text_format("%s blocks, of %s in all, are copies that are soon dropped",
                    churn_count(finding, sum), text_bytes(finding->saving_copied_bytes));
    wording_advise(finding, REMEDY_BORROW, churn_calls(finding, sum), reach_has_lifetime(group));
}

static void find(const struct model *model, finding_list *findings) {
    churn_find(model, &(struct churn){&copies_kind, MANY_BYTES, measure, describe}, findings);
}

const struct finding_kind copies_kind = {"copies", "values that are copied again and again",
                                         "churn", find};
