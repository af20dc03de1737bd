// Dynamic arrays: groups the recorded resizes by the lines that grow the same arrays.
#ifndef HEAPSHAPE_ANALYSIS_GROWTH_H
#define HEAPSHAPE_ANALYSIS_GROWTH_H

#include "report/analysis/model.h"

struct growth_analysis;

// Also counts `regrown_bytes`, which only a whole group's evidence can vouch for.
struct growth_analysis *growth_analyse(struct model *model);

void growth_find(struct model *model, const struct growth_analysis *analysis);

// Whether many of the callsite's blocks are steps of growing arrays.
bool growth_explains(const struct growth_analysis *analysis, const struct callsite *callsite);

#endif
