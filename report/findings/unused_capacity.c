// Long-lived blocks, much of which is never written.
#include "report/findings/lines.h"
#include "report/findings/reach.h"
#include "report/findings/wording.h"
#include "report/model/shape.h"

enum {
    FEWEST_BYTES_FOR_NOTE = 256 << 10,
    FEWEST_BYTES_FOR_WARNING = 1 << 20,
    SMALLEST_PART_OF_PEAK = 20,
    SMALLEST_MAPPED_BLOCK = 128 << 10, // glibc maps such a block apart
    FEWEST_MAPPED_BLOCKS = 16,
    FEWEST_MAPPED_BYTES = 32 << 20,
};

// An array that doubles is up to half empty, and healthy.
#define LEAST_SPARE_SHARE 0.6

// Of the group's bytes, or so many of its sites, for the blocks that were followed to speak for it.
#define LEAST_FOLLOWED_SHARE 0.25
enum { MANY_FOLLOWED_SITES = 8 };

// A container that holds next to nothing needs no block at all.
#define EMPTY_SHARE 0.97

extern const struct finding_kind unused_capacity_kind;

static struct amount measure(const struct group *group) {
    double held = lines_held_bytes(group), blocks = (double)group->live.most;
    bool is_known = group->unused.weight >
                    (group->unused.sites < MANY_FOLLOWED_SITES ? LEAST_FOLLOWED_SHARE * held : 0);
    if (!is_known ||
        2 * shape_brief_blocks(&group->shape) > (double)(group->allocations + group->replaced))
        return (struct amount){0};
    double share = group->unused.spare / group->unused.weight;
    if (share < LEAST_SPARE_SHARE) return (struct amount){0};
    double overhead =
        share < EMPTY_SHARE ? 0 : blocks * group->shape.overhead_bytes / (double)group->allocations;
    return (struct amount){blocks, held, share * held + overhead};
}

static void advise(struct finding *finding) {
    const struct group *group = finding->group;
    // Whatever a dependency builds, the line that keeps it can keep something smaller.
    wording_advise(finding, REMEDY_SHRINK, NULL, true);
    if (!reach_has_layout(group))
        finding->advice = "the library leaves this room: take what you need into a type of your "
                          "own, and drop its result";
    else if (group->is_in_dependency && group->sort.container <= CONTAINER_OBJECT)
        finding->advice = "the library leaves this room: ask it for less, or keep so few elements "
                          "in a plain array";
    else if (group->sort.container == CONTAINER_OBJECT)
        finding->gain = text_format("%s, if each can be as small as what it uses", finding->gain);
}

static void describe(struct finding *finding, const struct line_sum *sum, bool is_mapped) {
    uint64_t bytes = finding_whole(sum->amount.bytes),
             spare = finding->saving_bytes < bytes ? finding->saving_bytes : bytes;
    VECTOR_PUSH(finding->figures, (struct finding_figure){"bytes", (double)bytes, true});
    VECTOR_PUSH(finding->figures,
                (struct finding_figure){"unused_share", (double)spare / (double)bytes, false});
    finding->headline =
        text_format("%s of the %s in %s stays empty", text_percent((double)spare / (double)bytes),
                    text_bytes(bytes), text_counted(finding->blocks, "block"));
    wording_add_origin(finding, "where");
    wording_add_row(finding, "", "%s, live together", wording_blocks(finding));
    wording_add_row(finding, "used", "up to about %s of each, in a sample%s",
                    text_bytes((bytes - spare) / finding->blocks),
                    is_mapped ? "; in blocks so large, pages that nothing touches take no RAM"
                              : "");
    advise(finding);
}

static void find(const struct model *model, finding_list *findings) {
    line_sum_list sums = lines_sum(model, measure);
    VECTOR_EACH (sum, sums) {
        bool is_mapped = sum->amount.bytes >= SMALLEST_MAPPED_BLOCK * sum->amount.blocks;
        // One buffer for the worst case is a habit that costs nothing until it is touched.
        bool is_buffer = is_mapped && sum->amount.blocks < FEWEST_MAPPED_BLOCKS;
        if (sum->amount.wasted_bytes < (is_buffer ? FEWEST_MAPPED_BYTES : FEWEST_BYTES_FOR_NOTE))
            continue;
        struct finding *finding = lines_finding(&unused_capacity_kind, sum);
        finding->is_warning =
            !is_buffer && finding->saving_bytes >= FEWEST_BYTES_FOR_WARNING &&
            finding_memory_gain(finding) >=
                finding_totals(model, sum->heaviest)->peak_bytes / SMALLEST_PART_OF_PEAK;
        finding->cost = is_buffer ? 0 : finding_cost(0, finding_memory_gain(finding), 0);
        describe(finding, sum, is_mapped);
        VECTOR_PUSH(*findings, finding);
    }
}

const struct finding_kind unused_capacity_kind = {
    "unused-capacity", "long-lived blocks that are mostly never written", "unused", find};
