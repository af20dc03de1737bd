// The formats to show a comparison in.
#ifndef HEAPSHAPE_RENDER_DIFF_VIEW_H
#define HEAPSHAPE_RENDER_DIFF_VIEW_H

#include <jansson.h>

#include "report/analysis/compare/comparison.h"
#include "report/render/view.h"

typedef void diff_renderer(FILE *out, const struct comparison *comparison, const struct view *view);

diff_renderer render_diff_text, render_diff_html, render_diff_json;

// A new reference. It holds no program's arguments.
json_t *json_of_comparison(const struct comparison *comparison, const struct view *view);

#endif
