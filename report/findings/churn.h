// What temporaries and copies share: blocks that cost calls and moved bytes, but little memory.
#ifndef HEAPSHAPE_FINDINGS_CHURN_H
#define HEAPSHAPE_FINDINGS_CHURN_H

#include "report/findings/lines.h"

// Whether the group is duplicates of something, made and dropped again and again.
bool churn_is_copying(const struct group *group);

// NULL if there are too few. Sets the severity and the calls to save; `many_bytes` earn a warning.
struct finding *churn_finding(const struct model *model, const struct finding_kind *kind,
                              const struct line_sum *sum, uint64_t many_bytes);

// Adds where a block was freed, if that is in another function.
void churn_add_release(struct finding *finding);

// "50,000" if they are all the groups' blocks, else "about 50,000".
const char *churn_count(const struct finding *finding, const struct line_sum *sum);

// "up to 50,000 allocations", or "about".
const char *churn_calls(const struct finding *finding, const struct line_sum *sum);

// Where the blocks are freed, if that is known and in another function.
const struct location *churn_release_elsewhere(const struct group *group);

#endif
