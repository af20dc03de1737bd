// Which frame of a Python program is the callsite. docs/python.md lists the rules.
#ifndef HEAPSHAPE_ANALYSIS_PYTHON_H
#define HEAPSHAPE_ANALYSIS_PYTHON_H

#include "report/analysis/model.h"

// For a stack with a Python frame. Sets `via` and `is_loading` too.
const struct location *python_choose(const struct model *model, struct stack_use *use);

// Whether the callsite is mostly the interpreter's own start, or an import. No line of the user's
// would change what those do.
bool python_is_loading(const struct callsite *callsite);

#endif
