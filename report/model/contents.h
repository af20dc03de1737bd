// What the recorder learned of blocks' contents, by group: what was never written, what was
// repeated, and what was copied.
#ifndef HEAPSHAPE_MODEL_CONTENTS_H
#define HEAPSHAPE_MODEL_CONTENTS_H

#include "report/model/groups.h"

void contents_gather(const struct model *model);

// The share of the group's blocks whose contents another live block has too.
double contents_repeated_share(const struct repeats *repeats);

#endif
