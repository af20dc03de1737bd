// Stacks as sequences of functions: inlined ones are spelled out, and a function's lines are one.
#ifndef HEAPSHAPE_VIEWS_CALL_PATHS_H
#define HEAPSHAPE_VIEWS_CALL_PATHS_H

#include "report/model/model.h"

struct call_step {
    uint32_t caller; // a step, or 0 above the outermost
    uint32_t function;
};

// Serves all models of one profile.
struct call_paths {
    VECTOR(const struct location *) functions; // some location in each
    VECTOR(struct call_step) steps;
    uint32_t *node_steps; // each node's innermost
};

typedef VECTOR(uint32_t) function_list;

struct call_paths call_paths_build(const struct profile *profile);

// How many of the stack's locations lie inside its callsite: wrappers and libraries.
size_t call_paths_callsite_depth(const struct stack_use *use);

// Appends the stack's functions, innermost first.
void call_paths_append(const struct call_paths *paths, const struct stack *stack,
                       function_list *list);

#endif
