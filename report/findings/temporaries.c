// Many blocks that are each freed almost at once.
#include <math.h>

#include "report/findings/churn.h"
#include "report/findings/reach.h"
#include "report/findings/wording.h"
#include "report/model/shape.h"

enum { MANY_BYTES = 256 << 20 };

extern const struct finding_kind temporaries_kind;

// A runtime boxes the result of every step of arithmetic, so each counting loop would be a finding.
static bool is_arithmetic(const struct group *group) {
    const struct runtime *runtime = group_language(group)->runtime;
    return runtime &&
           group->bytes / group->allocations <= runtime->largest_number + sizeof(uint32_t);
}

// A block that realloc replaces has not died.
static struct amount measure(const struct group *group) {
    double replaced = (double)group->replaced, allocations = (double)group->allocations;
    double blocks = shape_brief_blocks(&group->shape) - replaced;
    if (2 * blocks < allocations - replaced || group_is_growing(group) || is_arithmetic(group) ||
        churn_is_copying(group))
        return (struct amount){0};
    return (struct amount){blocks, .bytes = (double)group->bytes * blocks / allocations};
}

// The line cannot keep a buffer that it gives away. An object it can return by value.
static const char *advice_if_given_away(const struct group *group) {
    const char *source = group->location->source;
    bool is_buffer =
        group->sort.container == CONTAINER_TEXT || group->sort.container == CONTAINER_ARRAY;
    if (!is_buffer || group_language(group)->runtime) return NULL;
    if (source && text_has_prefix(source, "return "))
        return "it is returned and soon dropped: let the caller pass in one buffer to fill, or "
               "return a view of what exists";
    if (!churn_release_elsewhere(group)) return NULL;
    return "it is handed on and soon dropped: if the receiver copies it, let it take this one "
           "over; else fill one buffer that the receiver keeps, or hand on a view";
}

static void describe(struct finding *finding, const struct line_sum *sum) {
    const struct group *group = finding->group;
    double share =
        fmin(sum->amount.blocks / fmax((double)sum->allocations - (double)group->replaced, 1), 1);
    VECTOR_PUSH(finding->figures, (struct finding_figure){"short_lived_share", share, false});
    const char *count = churn_count(finding, sum);
    finding->headline = finding->max_size <= FORMAT_MAX_SMALL
                            ? text_format("%s small blocks are each freed almost at once", count)
                            : text_format("%s blocks, of %s in all, are each freed almost at once",
                                          count, text_bytes(finding_whole(sum->amount.bytes)));
    wording_add_row(finding, "life", "%s of those sampled were freed within %d further allocations",
                    text_percent(share), SHAPE_BRIEF_LIFETIME);
    wording_advise(finding, REMEDY_REUSE, churn_calls(finding, sum), reach_has_lifetime(group));
    const char *advice = finding->remedy ? advice_if_given_away(group) : NULL;
    if (advice) finding->advice = advice;
}

static void find(const struct model *model, finding_list *findings) {
    churn_find(model, &(struct churn){&temporaries_kind, MANY_BYTES, measure, describe}, findings);
}

const struct finding_kind temporaries_kind = {"temporaries", "blocks that are freed almost at once",
                                              "churn", find};
