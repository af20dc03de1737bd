// What a reader must know to trust the numbers.
#ifndef HEAPSHAPE_MODEL_NOTICES_H
#define HEAPSHAPE_MODEL_NOTICES_H

#include "report/model/model.h"

// Also sets `is_complete` and `is_partial_view`.
void notices_collect(struct model *model);

#endif
