// Finds many small blocks that are each freed almost at once.
#ifndef HEAPSHAPE_ANALYSIS_TEMPORARIES_H
#define HEAPSHAPE_ANALYSIS_TEMPORARIES_H

#include "report/analysis/findings/growth.h"

// Short-lived means freed before its thread has made this many more allocations.
enum { TEMPORARY_LIFETIME = 64 };

void temporaries_find(struct model *model, const struct growth_analysis *growth);

#endif
