// Finds many small blocks that are live together: boxed-array, linked-nodes and small-objects.
#ifndef HEAPSHAPE_ANALYSIS_SMALL_OBJECTS_H
#define HEAPSHAPE_ANALYSIS_SMALL_OBJECTS_H

#include "report/analysis/model.h"

void small_objects_find(struct model *model);

#endif
