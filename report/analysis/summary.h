// The figures that say whether anything is worth fixing, and the named regions.
#ifndef HEAPSHAPE_ANALYSIS_SUMMARY_H
#define HEAPSHAPE_ANALYSIS_SUMMARY_H

#include "report/analysis/model.h"

void summary_build(struct model *model);

// "exit 0", "killed by SIGSEGV", "still running", or NULL if it is not known.
const char *summary_ending(const struct process *process);

// "0.017 s, 250,001 allocations, 5.7 MiB, 0 B copied"
const char *summary_region_text(const struct region_use *region);

#endif
