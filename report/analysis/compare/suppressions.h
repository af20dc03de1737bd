// The callsites that `check` leaves out. docs/ci.md describes the file.
#ifndef HEAPSHAPE_ANALYSIS_SUPPRESSIONS_H
#define HEAPSHAPE_ANALYSIS_SUPPRESSIONS_H

#include "report/analysis/model.h"

struct suppression {
    const char *pattern;
    const char *origin; // FILE:LINE
    bool is_used;
};

typedef VECTOR(struct suppression) suppression_list;

// Ends the tool if the file cannot be read.
void suppressions_read(suppression_list *suppressions, const char *path);

// For each callsite, by index, whether a pattern matches it. Marks those patterns as used.
const bool *suppressions_apply(suppression_list suppressions, const struct model *model);

// A layer's totals without the suppressed callsites. The recorder saw only the peak of all
// callsites together, so with any suppressed, `peak_bytes` is the most that the others are known
// to have held at once.
struct counters suppressions_remainder(const struct model *model, const struct layer_use *layer,
                                       const bool *is_suppressed);

#endif
