#include "report/findings/finding.h"

#include <math.h>

#include "report/languages/libraries.h"

struct finding *finding_new(const struct finding_kind *kind, const struct group *group) {
    struct finding *finding = NEW(struct finding);
    *finding = (struct finding){kind, group, .min_size = group->shape.min_size,
                                .max_size = group->shape.max_size};
    return finding;
}

double finding_cost(uint64_t calls, uint64_t held_bytes, uint64_t moved_bytes) {
    return 20 * (double)calls + 0.25 * (double)held_bytes + 0.05 * (double)moved_bytes;
}

bool finding_is_within_reach(const struct group *group) {
    if (!group->is_in_dependency) return true;
    if (group_language(group)->runtime)
        return group->sort.container == CONTAINER_ARRAY || group->sort.is_copy;
    return group->via && libraries_hands_over(group->via->function);
}

uint64_t finding_whole(double value) { return (uint64_t)fmin(fmax(round(value), 0), 0x1p62); }
