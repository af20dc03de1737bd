// Chooses the line at which each stack is judged: the innermost of the user's own that tells it
// from those stacks of its callsite that behave otherwise. That finds wrappers whatever their
// names.
#ifndef HEAPSHAPE_MODEL_PLACEMENT_H
#define HEAPSHAPE_MODEL_PLACEMENT_H

#include "report/model/model.h"

struct placement {
    const struct location *location; // one of the stack's
    const struct location *via;      // what that called
};

// By stack index.
struct placement *placement_decide(const struct model *model);

#endif
