// Finds the line that a user would edit for a stack.
#ifndef HEAPSHAPE_MODEL_CALLSITES_H
#define HEAPSHAPE_MODEL_CALLSITES_H

#include "report/model/model.h"

// Goes through a stack's locations from the leaf, inlined ones included.
struct stack_cursor {
    const struct node *node;
    size_t inlined;
};

// NULL after the last.
const struct location *stack_cursor_next(struct stack_cursor *cursor);

// The same, past the markers for frames that were left out.
const struct location *stack_cursor_next_code(struct stack_cursor *cursor);

// The callers of one of the stack's locations.
struct stack_cursor callsites_cursor_past(const struct stack_use *use,
                                          const struct location *location);

// The next frame of the user's own code, or NULL. Sets `callee` to each frame that it passes.
const struct location *callsites_next_own(struct stack_cursor *cursor,
                                          const struct selection *selection,
                                          const struct location **callee);

// For a callsite that is only an address: the nearest caller that has a name. Else NULL.
const struct location *callsites_named_caller(const struct stack_use *use);

// For each node, whether --focus matches it or a caller; NULL without --focus.
bool *callsites_find_focus(const struct model *model);

// Gives the stack its callsite, if `in_focus` lets it have one.
void callsites_place(struct model *model, struct stack_use *use, const bool *in_focus);

#endif
