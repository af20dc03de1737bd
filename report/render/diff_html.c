// The page gets the diff's JSON, cut to size, and each layer's figures.
#include "report/render/diff_view.h"
#include "report/render/html_page.h"
#include "report/render/json_parts.h"

enum { DEFAULT_TOP = 200 };

static const char *const files[] = {"diff.css", "diff.js", NULL};

static json_t *json_of_figures(const struct comparison *comparison,
                               const struct layer_change *layer) {
    json_t *list = json_array();
    figure_list figures = comparison_figures(comparison, layer);
    VECTOR_EACH (figure, figures)
        json_array_append_new(list,
                              json_pack("{s:s,s:o,s:o,s:b,s:b}", "label", figure->label, "old",
                                        json_of_count(figure->sides[BEFORE]), "new",
                                        json_of_count(figure->sides[AFTER]), "is_bytes",
                                        figure->is_bytes, "is_estimate", figure->is_estimate));
    return list;
}

static const char *name_of(const struct model *model) {
    return text_valid(model->profile->directories.items[0]);
}

void render_diff_html(FILE *out, const struct comparison *comparison, const struct view *view) {
    struct view cut = *view;
    if (!cut.top) cut.top = DEFAULT_TOP;
    json_t *data = json_of_comparison(comparison, &cut), *figures = json_array();
    VECTOR_EACH (layer, comparison->layers)
        json_array_append_new(figures, json_of_figures(comparison, layer));
    const char *title = text_format("%s \u2192 %s", name_of(comparison->models[BEFORE]),
                                    name_of(comparison->models[AFTER]));
    size_t fault_count = 0;
    VECTOR_EACH (notice, comparison->notices) fault_count += notice->kind != NOTICE_REMARK;
    json_object_update_new(data, json_pack("{s:s,s:o,s:o}", "title", title, "figures", figures,
                                           "fault_count", json_of_count(fault_count)));
    html_page_write(out, text_format("%s - heapshape diff", title), data, files);
}
