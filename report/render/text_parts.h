// The pieces that text reports are made of.
#ifndef HEAPSHAPE_RENDER_TEXT_PARTS_H
#define HEAPSHAPE_RENDER_TEXT_PARTS_H

#include "report/findings/finding.h"
#include "report/render/terminal.h"
#include "report/render/view.h"

// Begins a line with a label in the left column.
void text_put_label(struct terminal *terminal, const char *label);

// The source line, if there is one to show, at the given column.
void text_put_source(struct terminal *terminal, const struct view *view, int indent,
                     const struct location *location);

void text_put_notices(struct terminal *terminal, notice_list notices);

// "warning[boxed-array]: 80,000 small objects are..."
void text_put_headline(struct terminal *terminal, const struct finding *finding);
void text_put_finding(struct terminal *terminal, const struct view *view,
                      const struct finding *finding);

// The layer's heaviest callsites, and a line for the rest.
void text_put_callsites(struct terminal *terminal, const struct model *model,
                        const struct view *view, const struct layer_use *layer);

#endif
