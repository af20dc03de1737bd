// A layer's stacks merged by function, for a flame graph, with the lightest branches folded away.
#ifndef HEAPSHAPE_VIEWS_CALL_TREE_H
#define HEAPSHAPE_VIEWS_CALL_TREE_H

#include "report/views/call_paths.h"

// Bottom-up begins at the callsites, and goes on to their callers.
enum call_direction { CALLS_TOP_DOWN, CALLS_BOTTOM_UP, CALL_DIRECTION_COUNT };

struct call_row {
    const struct location *function; // NULL for the root, and for the sum of folded siblings
    size_t depth;
    uint64_t weights[WEIGHT_COUNT]; // with all below it
};

struct call_tree {
    VECTOR(struct call_row) rows; // each before its children; the root is first
    size_t folded_stacks;         // that end inside a folded branch
    double folded_share;          // the most that one folded branch has of any weight
};

// Fills in a tree for each direction, of at most `limit` functions.
void call_trees_build(struct call_tree trees[CALL_DIRECTION_COUNT], const struct call_paths *paths,
                      const struct model *model, uint32_t layer, size_t limit);

#endif
