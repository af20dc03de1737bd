// Notices of allocators that heapshape knows to be in a program, and cannot see into.
#ifndef HEAPSHAPE_MODEL_BLIND_SPOTS_H
#define HEAPSHAPE_MODEL_BLIND_SPOTS_H

#include "report/model/model.h"

void blind_spots_report(struct model *model);

#endif
