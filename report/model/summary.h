// The figures that say whether anything is worth fixing, and the named regions.
#ifndef HEAPSHAPE_MODEL_SUMMARY_H
#define HEAPSHAPE_MODEL_SUMMARY_H

#include "report/model/model.h"

void summary_build(struct model *model);

// What to say in place of findings; NULL if there are some, or no allocations.
const char *summary_without_findings(const struct model *model);

// "0.017 s, 250,001 allocations, 5.7 MiB, 0 B copied"
const char *summary_region_text(const struct region_use *region);

#endif
