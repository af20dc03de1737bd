// What temporaries and copies share: blocks that cost calls and moved bytes, but little memory.
#ifndef HEAPSHAPE_FINDINGS_CHURN_H
#define HEAPSHAPE_FINDINGS_CHURN_H

#include "report/findings/lines.h"

// Whether the group is duplicates of something, made and dropped again and again.
bool churn_is_copying(const struct group *group);

struct churn {
    const struct finding_kind *kind;
    uint64_t many_bytes; // earn a warning
    struct amount (*measure)(const struct group *group);
    // The finding has its severity, its calls to save, and the rows for its line and its blocks.
    void (*describe)(struct finding *finding, const struct line_sum *sum);
};

// Adds a finding for each line that has enough.
void churn_find(const struct model *model, const struct churn *churn, finding_list *findings);

// "50,000" if they are all the groups' blocks, else "about 50,000".
const char *churn_count(const struct finding *finding, const struct line_sum *sum);

// "up to 50,000 allocations", or "about".
const char *churn_calls(const struct finding *finding, const struct line_sum *sum);

// Where the blocks are freed, if that is known and in another function.
const struct location *churn_release_elsewhere(const struct group *group);

#endif
