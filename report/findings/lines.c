#include "report/findings/lines.h"

#include <math.h>
#include <sys/param.h>

#include "report/model/shape.h"

struct line {
    struct table_entry entry;
    struct {
        const void *where;
        uint32_t line, layer;
    } key;
    struct line_sum sum;
    double heaviest_cost;
};

static void add(struct line *line, const struct group *group, struct amount amount) {
    struct line_sum *sum = &line->sum;
    double cost = finding_cost(finding_whole(amount.blocks), finding_whole(amount.wasted_bytes),
                               finding_whole(amount.bytes));
    sum->min_size =
        sum->heaviest ? MIN(sum->min_size, group->shape.min_size) : group->shape.min_size;
    sum->max_size = MAX(sum->max_size, group->shape.max_size);
    if (!sum->heaviest || cost > line->heaviest_cost) {
        sum->heaviest = group;
        line->heaviest_cost = cost;
    }
    sum->amount.blocks += amount.blocks;
    sum->amount.bytes += amount.bytes;
    sum->amount.wasted_bytes += amount.wasted_bytes;
    sum->wasted_peak_bytes += amount.wasted_bytes * lines_peak_share(group);
    sum->allocations += group->allocations;
}

line_sum_list lines_sum(const struct model *model, struct amount (*measure)(const struct group *)) {
    struct table lines = {0};
    VECTOR_EACH (entry, model->groups) {
        const struct location *location = (*entry)->location;
        struct amount amount = measure(*entry);
        if (amount.blocks > 0)
            add(TABLE_GET(&lines, struct line, location_where(location), location->line,
                          (*entry)->callsite->key.layer),
                *entry, amount);
    }
    line_sum_list sums = {0};
    TABLE_EACH (struct line, line, lines) VECTOR_PUSH(sums, line->sum);
    table_clear(&lines);
    return sums;
}

struct finding *lines_finding(const struct finding_kind *kind, const struct line_sum *sum) {
    struct finding *finding = finding_new(kind, sum->heaviest);
    finding->blocks = finding_whole(sum->amount.blocks);
    finding->min_size = sum->min_size;
    finding->max_size = sum->max_size;
    finding->saving_bytes = finding_whole(sum->amount.wasted_bytes);
    finding->saving_peak_bytes = finding_whole(sum->wasted_peak_bytes);
    return finding;
}

double lines_held_bytes(const struct group *group) {
    const struct shape *shape = &group->shape;
    bool is_small = shape->max_size <= FORMAT_MAX_SMALL;
    double size =
        is_small ? shape_mean_small_size(shape) : (double)group->bytes / (double)group->allocations;
    return fmax((double)group->live.most * size, (double)group->peak_bytes);
}

double lines_peak_share(const struct group *group) {
    return group->peak_bytes ? (double)group->peak_bytes / lines_held_bytes(group) : 0;
}
