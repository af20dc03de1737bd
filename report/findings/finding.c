#include "report/findings/finding.h"

#include <math.h>
#include <sys/param.h>

enum { OFF_PEAK_PART = 4 };

struct finding *finding_new(const struct finding_kind *kind, const struct group *group) {
    struct finding *finding = NEW(struct finding);
    *finding = (struct finding){kind, group, .min_size = group->shape.min_size,
                                .max_size = group->shape.max_size};
    return finding;
}

double finding_cost(uint64_t calls, uint64_t held_bytes, uint64_t moved_bytes) {
    return 20 * (double)calls + 0.5 * (double)held_bytes + 0.05 * (double)moved_bytes;
}

uint64_t finding_memory_gain(const struct finding *finding) {
    uint64_t at_peak = MIN(finding->saving_peak_bytes, finding->saving_bytes);
    return at_peak + (finding->saving_bytes - at_peak) / OFF_PEAK_PART;
}

uint64_t finding_whole(double value) { return (uint64_t)fmin(fmax(round(value), 0), 0x1p62); }
