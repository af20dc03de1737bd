// A comparison as a page. report/page/diff.js reads the data.
#include <sys/param.h>

#include "report/model/roles.h"
#include "report/render/diff_view.h"
#include "report/render/html_page.h"
#include "report/render/html_parts.h"

enum { DEFAULT_TOP = 200 };

static const char *const files[] = {"diff.css", "diff.js", NULL};

static json_t *json_of_figures(const struct comparison *comparison,
                               const struct layer_change *layer) {
    json_t *list = json_array();
    figure_list figures = comparison_figures(comparison, layer);
    VECTOR_EACH (figure, figures)
        json_array_append_new(list, json_pack("{s:s,s:o,s:o,s:b,s:b,s:b}", "label", figure->label,
                                              "old", json_of_count(figure->sides[BEFORE]), "new",
                                              json_of_count(figure->sides[AFTER]), "is_bytes",
                                              figure->is_bytes, "is_estimate", figure->is_estimate,
                                              "is_headline", figure->is_headline));
    return list;
}

static json_t *json_of_place(const struct location *location, const struct view *view) {
    return json_pack("{s:s,s:s?}", "text", location_text(location), "source",
                     view->hides_source ? NULL : location->source);
}

static json_t *json_of_callsite(const struct callsite_change *change, const struct view *view) {
    json_t *weights = json_array();
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        json_array_append_new(weights, json_integer(change->weights[weight]));
    bool is_in_both = change->sides[BEFORE] && change->sides[AFTER];
    return json_pack("{s:o,s:s?,s:o}", "place", json_of_place(LATEST(change)->location, view),
                     "status", is_in_both ? NULL : callsite_change_status(change), "weights",
                     weights);
}

static json_t *json_of_layer(const struct comparison *comparison, const struct layer_change *layer,
                             const struct view *view) {
    json_t *callsites = json_array();
    for (size_t i = 0; i < MIN(layer->changed_count, view->top ? view->top : DEFAULT_TOP); i++)
        json_array_append_new(callsites, json_of_callsite(&layer->callsites.items[i], view));
    return json_pack("{s:s?,s:o,s:o,s:o,s:o}", "name", layer->name, "figures",
                     json_of_figures(comparison, layer), "callsite_count",
                     json_of_count(layer->callsites.count), "changed_count",
                     json_of_count(layer->changed_count), "callsites", callsites);
}

static json_t *json_of_headline(const struct finding *finding) {
    if (!finding) return json_null();
    return json_pack("{s:s,s:s,s:s}", "severity", finding_severity(finding), "kind",
                     finding->kind->name, "headline", finding->headline);
}

static json_t *json_of_finding_change(const struct finding_change *change,
                                      const struct view *view) {
    const struct finding *finding = LATEST(change);
    return json_pack("{s:o,s:o,s:o,s:s?,s:s?}", "latest", json_of_headline(finding), "old",
                     json_of_headline(change->sides[BEFORE]), "place",
                     json_of_place(finding->group->location, view), "advice", finding->advice,
                     "gain", finding->gain);
}

static json_t *json_of_fates(const struct comparison *comparison, const struct view *view) {
    json_t *fates = json_object();
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        json_t *list = json_array();
        VECTOR_EACH (change, comparison->findings[fate])
            json_array_append_new(list, json_of_finding_change(change, view));
        json_object_set_new(fates, fate_names[fate], list);
    }
    return fates;
}

static const char *name_of(const struct model *model) {
    return text_valid(model->profile->directories.items[0]);
}

void render_diff_html(FILE *out, const struct comparison *comparison, const struct view *view) {
    json_t *layers = json_array();
    VECTOR_EACH (layer, comparison->layers)
        json_array_append_new(layers, json_of_layer(comparison, layer, view));
    const char *title = text_format("%s \u2192 %s", name_of(comparison->models[BEFORE]),
                                    name_of(comparison->models[AFTER]));
    json_t *data = json_pack("{s:s,s:b,s:o,s:o,s:o}", "title", title, "complete",
                             comparison->is_complete, "notices", html_notices(comparison->notices),
                             "findings", json_of_fates(comparison, view), "layers", layers);
    html_page_write(out, text_format("%s - heapshape diff", title), data, files);
}
