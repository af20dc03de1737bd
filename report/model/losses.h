// Notices of the calls, processes and files that are missing from a profile.
#ifndef HEAPSHAPE_MODEL_LOSSES_H
#define HEAPSHAPE_MODEL_LOSSES_H

#include "report/model/model.h"

void losses_report(struct model *model);

#endif
