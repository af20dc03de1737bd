// Every stack, packed, from which the page's search gets exact totals. report/page/search.js reads
// it. It is one list of numbers, in columns, since those deflate best:
//
//     the number of steps; each step's distance to its caller; each step's frame
//     for each layer: the number of stacks; each stack's innermost step, as the distance from
//         that of the one before; each stack's callsite as its frame + 1 if that is a marker,
//         which the stack need not hold, or else 0; and then a column for each weight
//
// A step is a location in the tree of all stacks. They count from 1, and 0 is above the outermost.
#ifndef HEAPSHAPE_RENDER_HTML_STACKS_H
#define HEAPSHAPE_RENDER_HTML_STACKS_H

#include "report/render/html_parts.h"

struct html_stacks {
    struct html_frames *frames;
    VECTOR(uint8_t) bytes; // LEB128
    size_t number_count;
    uint32_t *node_steps; // each node's innermost; 0 if no selected stack passes through
};

// Serves this model, and those that select less.
struct html_stacks html_stacks_new(const struct model *model, struct html_frames *frames);

// Returns the position of the layer's first number.
size_t html_stacks_add(struct html_stacks *stacks, const struct model *model, uint32_t layer);

// Deflated, in base64.
json_t *html_stacks_packed(const struct html_stacks *stacks);

#endif
