// Dynamic arrays: joins the recorded resizes of the groups that grow the same arrays.
#ifndef HEAPSHAPE_MODEL_ARRAYS_H
#define HEAPSHAPE_MODEL_ARRAYS_H

#include "report/model/growth_rule.h"

// Also counts `regrown_bytes`, which only the evidence of whole arrays can vouch for.
void arrays_analyse(struct model *model);

#endif
