// How much of a model to show, and the formats to show it in.
#ifndef HEAPSHAPE_RENDER_VIEW_H
#define HEAPSHAPE_RENDER_VIEW_H

#include <stdio.h>

#include "report/model/model.h"

struct view {
    size_t top; // 0 for the format's default
    bool shows_stacks;
    bool hides_source;
    bool shows_command_lines; // text on a terminal has them anyway
    const char *pool;         // to export in place of the heap
};

typedef void renderer(FILE *out, const struct model *model, const struct view *view);

renderer render_text, render_html, render_json, render_folded, render_pprof;

#endif
