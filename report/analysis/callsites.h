// Finds the line that a user would edit for a stack.
#ifndef HEAPSHAPE_ANALYSIS_CALLSITES_H
#define HEAPSHAPE_ANALYSIS_CALLSITES_H

#include "report/analysis/model.h"

// Goes through a stack's locations from the leaf, inlined ones included.
struct stack_cursor {
    const struct node *node;
    size_t inlined;
};

// NULL after the last.
const struct location *stack_cursor_next(struct stack_cursor *cursor);

// The same, past the markers for frames that were left out.
const struct location *stack_cursor_next_code(struct stack_cursor *cursor);

// For each node, whether --focus matches it or a caller; NULL without --focus.
bool *callsites_find_focus(const struct model *model);

// Gives the stack its callsite, if `in_focus` lets it have one.
void callsites_place(struct model *model, struct stack_use *use, const bool *in_focus);

#endif
