// Many live blocks with the same few contents.
#include "report/findings/lines.h"
#include "report/findings/reach.h"
#include "report/findings/wording.h"
#include "report/model/contents.h"
#include "report/model/shape.h"

enum {
    FEWEST_SAMPLED = 24,
    FEWEST_FOR_NOTE = 2500,
    FEWEST_FOR_WARNING = 8000,
    SMALLEST_PART_OF_PEAK = 20,
    SMALLEST_RECORD = 64,
};

#define LEAST_REPEATED_SHARE 0.6

// Of the sample, met again within it. With less, the repeated share is a guess that differs by run.
#define LEAST_MET_AGAIN 0.33
// With thousands of values, the table that finds them takes back much of the gain.
#define LEAST_MET_AGAIN_FOR_WARNING 0.5

#define LEAST_TEXT_SHARE 0.9
#define MOST_UNCHANGED_SHARE 0.5

extern const struct finding_kind duplicates_kind;

// Blocks that are merely still as they began, as counters at zero are, will differ later and cannot
// be shared. Text seldom changes, and neither do whole records that come in several versions.
static bool may_be_shared(const struct group *group) {
    const struct repeats *repeats = &group->repeats;
    if (group_language(group)->runtime) return group->sort.container == CONTAINER_TEXT;
    if (repeats->texts >= LEAST_TEXT_SHARE * repeats->blocks &&
        group->sort.container != CONTAINER_OBJECT)
        return true;
    return repeats->distinct > 1 && shape_mean_small_size(&group->shape) >= SMALLEST_RECORD &&
           group->unused.unchanged < MOST_UNCHANGED_SHARE * group->unused.weight;
}

static double share_met_again(const struct repeats *repeats) {
    return 1 - repeats->rare[0] / repeats->blocks;
}

static struct amount measure(const struct group *group) {
    double share = contents_repeated_share(&group->repeats),
           blocks = share * (double)group->live.most;
    if (group->repeats.blocks < FEWEST_SAMPLED || share < LEAST_REPEATED_SHARE ||
        share_met_again(&group->repeats) < LEAST_MET_AGAIN || !may_be_shared(group))
        return (struct amount){0};
    double size = shape_mean_small_size(&group->shape);
    return (struct amount){blocks, blocks * size,
                           blocks * (size + shape_mean_small_overhead(&group->shape))};
}

static void describe(struct finding *finding) {
    const struct repeats *repeats = &finding->group->repeats;
    VECTOR_PUSH(finding->figures, (struct finding_figure){"sampled_blocks", repeats->blocks, true});
    VECTOR_PUSH(finding->figures,
                (struct finding_figure){"distinct_sampled", repeats->distinct, true});
    VECTOR_PUSH(finding->figures,
                (struct finding_figure){"repeated_share", contents_repeated_share(repeats), false});
    const char *count = wording_rough_count(finding->blocks);
    finding->headline = text_format("about %s live blocks repeat the contents of others", count);
    wording_add_origin(finding, "where");
    wording_add_row(finding, "", "%s, live together", wording_blocks(finding));
    wording_add_row(finding, "sample", "%s had %s between them",
                    text_counted(finding_whole(repeats->blocks), "block"),
                    text_counted(finding_whole(repeats->distinct > 1 ? repeats->distinct : 1),
                                 "different value"));
    // A script can share the strings that a library gave it.
    wording_advise(finding, REMEDY_INTERN,
                   group_language(finding->group)->runtime ? NULL
                                                           : text_format("%s allocations", count),
                   reach_has_layout(finding->group) || group_language(finding->group)->runtime);
}

static void find(const struct model *model, finding_list *findings) {
    line_sum_list sums = lines_sum(model, measure);
    VECTOR_EACH (sum, sums) {
        if (sum->amount.blocks < FEWEST_FOR_NOTE) continue;
        struct finding *finding = lines_finding(&duplicates_kind, sum);
        finding->saving_allocations = group_language(sum->heaviest)->runtime ? 0 : finding->blocks;
        finding->is_warning =
            finding->blocks >= FEWEST_FOR_WARNING &&
            share_met_again(&sum->heaviest->repeats) >= LEAST_MET_AGAIN_FOR_WARNING &&
            finding_memory_gain(finding) >=
                finding_totals(model, sum->heaviest)->peak_bytes / SMALLEST_PART_OF_PEAK;
        finding->cost = finding_cost(finding->saving_allocations, finding_memory_gain(finding), 0);
        describe(finding);
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind duplicates_kind = {
    "duplicates", "many live blocks with the same few contents", "duplicates", find};
