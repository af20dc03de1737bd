// The formats to show a comparison in.
#ifndef HEAPSHAPE_RENDER_DIFF_VIEW_H
#define HEAPSHAPE_RENDER_DIFF_VIEW_H

#include "report/compare/comparison.h"
#include "report/render/view.h"

typedef void diff_renderer(FILE *out, const struct comparison *comparison, const struct view *view);

diff_renderer render_diff_text, render_diff_html, render_diff_json;

#endif
