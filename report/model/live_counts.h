// The most blocks that each group and callsite is known to have had live together.
#ifndef HEAPSHAPE_MODEL_LIVE_COUNTS_H
#define HEAPSHAPE_MODEL_LIVE_COUNTS_H

#include "report/model/groups.h"

void live_counts_gather(const struct model *model);

#endif
