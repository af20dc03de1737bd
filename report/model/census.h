// Reads the censuses: for each group, who pointed to its blocks when most of them were live.
#ifndef HEAPSHAPE_MODEL_CENSUS_H
#define HEAPSHAPE_MODEL_CENSUS_H

#include "report/model/groups.h"

void census_read(const struct model *model);

#endif
