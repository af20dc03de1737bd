#include "report/findings/churn.h"

#include "report/findings/wording.h"
#include "report/model/roles.h"

enum {
    FEWEST_FOR_NOTE = 5000,
    FEWEST_FOR_WARNING = 10000,
    SMALLEST_PART_OF_CALLS = 50,
    FEWEST_LARGE_BLOCKS = 100,
    FEWEST_BYTES_FOR_NOTE = 64 << 20,
    SMALLEST_PART_OF_BYTES = 10,
    SMALLEST_BUFFER_IN_SCRIPT = 16 << 10, // smaller ones are mostly the runtime's own scratch space
    FEWEST_TURNOVERS = 8,
    SMALLEST_COPY_IN_SCRIPT = 1024, // a smaller slice costs less than a view would
};

bool churn_is_copying(const struct group *group) {
    if (group_language(group)->runtime &&
        group->bytes / group->allocations < SMALLEST_COPY_IN_SCRIPT)
        return false;
    return group->sort.is_copy && !group_is_growing(group) &&
           group->frees >= FEWEST_TURNOVERS * group->live.most &&
           group->bytes >= FEWEST_TURNOVERS * group->peak_bytes;
}

// A runtime's pools make its calls cheap, and nearly every line of a script makes some.
static struct finding *judge(const struct model *model, const struct finding_kind *kind,
                             const struct line_sum *sum, uint64_t many_bytes) {
    uint64_t blocks = finding_whole(sum->amount.blocks), bytes = finding_whole(sum->amount.bytes);
    bool is_large = blocks >= FEWEST_LARGE_BLOCKS && bytes >= FEWEST_BYTES_FOR_NOTE;
    const struct counters *totals = finding_totals(model, sum->heaviest);
    bool is_script = group_language(sum->heaviest)->runtime,
         is_good_part = blocks >= totals->allocations / SMALLEST_PART_OF_CALLS;
    if (is_script && !sum->heaviest->sort.is_copy && bytes < SMALLEST_BUFFER_IN_SCRIPT * blocks)
        is_large = false;
    if (!is_large && (blocks < FEWEST_FOR_NOTE || (is_script && !is_good_part))) return NULL;
    struct finding *finding = lines_finding(kind, sum);
    finding->saving_allocations = blocks;
    finding->is_warning =
        (!is_script && blocks >= FEWEST_FOR_WARNING && is_good_part) ||
        (is_large && bytes >= many_bytes && bytes >= totals->bytes / SMALLEST_PART_OF_BYTES);
    finding->cost = finding_cost(blocks, 0, bytes);
    VECTOR_PUSH(finding->figures, (struct finding_figure){"bytes", (double)bytes, true});
    return finding;
}

static void add_evidence(struct finding *finding) {
    wording_add_origin(finding, "where");
    wording_add_row(finding, "", "%s", wording_blocks(finding));
    const struct location *release = churn_release_elsewhere(finding->group);
    if (release) wording_add_row(finding, "freed at", "%s", location_text(release));
}

void churn_find(const struct model *model, const struct churn *churn, finding_list *findings) {
    line_sum_list sums = lines_sum(model, churn->measure);
    VECTOR_EACH (sum, sums) {
        struct finding *finding = judge(model, churn->kind, sum, churn->many_bytes);
        if (!finding) continue;
        add_evidence(finding);
        churn->describe(finding, sum);
        VECTOR_PUSH(*findings, finding);
    }
}

const struct location *churn_release_elsewhere(const struct group *group) {
    const struct location *release = group->release.location;
    return release && release->function != group->location->function ? release : NULL;
}

const char *churn_count(const struct finding *finding, const struct line_sum *sum) {
    if (finding->blocks == sum->allocations) return text_count(finding->blocks);
    return text_format("about %s", wording_rough_count(finding->blocks));
}

const char *churn_calls(const struct finding *finding, const struct line_sum *sum) {
    return text_format("%s%s allocations", finding->blocks == sum->allocations ? "up to " : "",
                       churn_count(finding, sum));
}
