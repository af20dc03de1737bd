#include "report/findings/finding.h"

#include <math.h>

struct finding *finding_new(const struct finding_kind *kind, const struct group *group) {
    struct finding *finding = NEW(struct finding);
    *finding = (struct finding){kind, group, .min_size = group->shape.min_size,
                                .max_size = group->shape.max_size};
    return finding;
}

double finding_cost(uint64_t calls, uint64_t held_bytes, uint64_t moved_bytes) {
    return 20 * (double)calls + 0.25 * (double)held_bytes + 0.05 * (double)moved_bytes;
}

uint64_t finding_whole(double value) { return (uint64_t)fmin(fmax(round(value), 0), 0x1p62); }
