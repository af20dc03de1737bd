// Notices of the calls, processes and files that are missing from a profile.
#ifndef HEAPSHAPE_ANALYSIS_LOSSES_H
#define HEAPSHAPE_ANALYSIS_LOSSES_H

#include "report/analysis/model.h"

void losses_report(struct model *model);

#endif
