// Which frame of a script is the callsite. The language's page in docs/ lists the rules.
#ifndef HEAPSHAPE_MODEL_SCRIPT_CALLSITES_H
#define HEAPSHAPE_MODEL_SCRIPT_CALLSITES_H

#include "report/model/model.h"

// For a stack with a script's frame. Sets the other fields of `use` too.
const struct location *script_callsites_choose(const struct model *model, struct stack_use *use);

// An installed package that an installer's launcher calls is the program, and so the user's code.
// Must precede the first role_of.
void script_callsites_find_applications(const struct profile *profile);

#endif
