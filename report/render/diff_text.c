#include <sys/param.h>

#include "report/model/roles.h"
#include "report/render/diff_view.h"
#include "report/render/text_parts.h"

enum {
    DEFAULT_TOP = 10,
    SHOWN_FINDINGS = 5,
    FIGURE_WIDTH = 20,
    COUNT_WIDTH = 13,
    BYTES_WIDTH = 10,
    CALLSITE_COLUMN = COUNT_WIDTH + (WEIGHT_COUNT - 1) * BYTES_WIDTH + 2,
};

static const char *amount_text(uint64_t amount, bool is_bytes) {
    return is_bytes ? text_bytes(amount) : text_count(amount);
}

static void put_change(struct terminal *terminal, int width, int64_t change, bool is_bytes) {
    const char *size = amount_text(llabs(change), is_bytes);
    if (change)
        terminal_put(terminal, change < 0 ? STYLE_GOOD : STYLE_BAD, "%*s", width,
                     text_format("%c%s", change < 0 ? '-' : '+', size));
    else
        terminal_put(terminal, STYLE_DIM, "%*s", width, "0");
}

static void put_title(struct terminal *terminal, const struct comparison *comparison) {
    terminal_put(terminal, STYLE_BOLD, "%s -> %s: findings: %zu fixed, %zu new, %zu remaining",
                 comparison->models[BEFORE]->profile->directories.items[0],
                 comparison->models[AFTER]->profile->directories.items[0],
                 comparison->findings[FATE_FIXED].count, comparison->findings[FATE_NEW].count,
                 comparison->findings[FATE_REMAINING].count);
    if (!comparison->is_complete) terminal_put(terminal, STYLE_BAD, ", INCOMPLETE");
    terminal_end_line(terminal);
}

static void put_finding(struct terminal *terminal, const struct view *view, enum fate fate,
                        const struct finding_change *change) {
    static const enum style styles[] = {
        [FATE_FIXED] = STYLE_GOOD, [FATE_NEW] = STYLE_BAD, [FATE_REMAINING] = STYLE_PLAIN};
    const struct finding *finding = LATEST(change), *old = change->sides[BEFORE];
    terminal_end_line(terminal);
    terminal_put(terminal, styles[fate], "%s ", fate_names[fate]);
    if (fate == FATE_NEW && finding->is_warning) {
        text_put_finding(terminal, view, finding);
        return;
    }
    text_put_headline(terminal, finding);
    text_put_label(terminal, fate == FATE_FIXED ? "was at" : "at");
    terminal_wrap(terminal, STYLE_PLAIN, "%s", location_text(finding->group->location));
    if (!old ||
        (old->is_warning == finding->is_warning && !strcmp(old->headline, finding->headline)))
        return;
    text_put_label(terminal, "before");
    terminal_wrap(terminal, STYLE_PLAIN, "%s[%s]: %s", finding_severity(old), old->kind->name,
                  old->headline);
}

static void put_findings(struct terminal *terminal, const struct comparison *comparison,
                         const struct view *view, enum fate fate) {
    size_t count = comparison->findings[fate].count;
    size_t shown = MIN(count, view->top ? view->top : SHOWN_FINDINGS);
    for (size_t i = 0; i < shown; i++)
        put_finding(terminal, view, fate, &comparison->findings[fate].items[i]);
    if (shown == count) return;
    terminal_end_line(terminal);
    terminal_wrap(terminal, STYLE_DIM, "%zu more %s; --top %zu shows all.", count - shown,
                  fate_names[fate], count);
}

static void put_figure(struct terminal *terminal, const struct figure *figure) {
    uint64_t old = figure->sides[BEFORE], new = figure->sides[AFTER];
    int64_t change = (int64_t)(new - old);
    terminal_put(terminal, STYLE_PLAIN, "  %-*s%*s%*s", FIGURE_WIDTH, figure->label,
                 COUNT_WIDTH + 1, amount_text(old, figure->is_bytes), COUNT_WIDTH + 1,
                 amount_text(new, figure->is_bytes));
    put_change(terminal, COUNT_WIDTH + 2, change, figure->is_bytes);
    if (old && change)
        terminal_put(terminal, STYLE_PLAIN, "  %s %s",
                     text_percent((double)llabs(change) / (double)old),
                     change < 0 ? "less" : "more");
    if (figure->is_estimate) terminal_put(terminal, STYLE_DIM, "  (estimated)");
    terminal_end_line(terminal);
}

static void put_totals(struct terminal *terminal, const struct comparison *comparison,
                       const struct layer_change *layer) {
    terminal_end_line(terminal);
    terminal_put(terminal, STYLE_BOLD, "%-*s", FIGURE_WIDTH + 2,
                 layer->name ? text_format("pool %s", layer->name) : "heap");
    terminal_put(terminal, STYLE_DIM, "%*s%*s%*s", COUNT_WIDTH + 1, "old", COUNT_WIDTH + 1, "new",
                 COUNT_WIDTH + 2, "change");
    terminal_end_line(terminal);
    figure_list figures = comparison_figures(comparison, layer);
    VECTOR_EACH (figure, figures) put_figure(terminal, figure);
}

static void put_callsite(struct terminal *terminal, const struct view *view,
                         const struct callsite_change *change) {
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        put_change(terminal, weight ? BYTES_WIDTH : COUNT_WIDTH, change->weights[weight], weight);
    terminal_put(terminal, STYLE_PLAIN, "  %s", location_text(LATEST(change)->location));
    if (!change->sides[BEFORE] || !change->sides[AFTER])
        terminal_put(terminal, STYLE_BOLD, " (%s)", callsite_change_status(change));
    terminal_end_line(terminal);
    text_put_source(terminal, view, CALLSITE_COLUMN + 2, LATEST(change)->location);
}

static void put_callsites(struct terminal *terminal, const struct view *view,
                          const struct layer_change *layer) {
    terminal_end_line(terminal);
    if (!layer->changed_count) {
        terminal_wrap(terminal, STYLE_PLAIN, "No callsite changed.");
        return;
    }
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        terminal_put(terminal, STYLE_DIM, "%*s", weight ? BYTES_WIDTH : COUNT_WIDTH,
                     weight_names[weight]);
    terminal_put(terminal, STYLE_DIM, "  callsite");
    terminal_end_line(terminal);
    size_t shown = MIN(layer->changed_count, view->top ? view->top : DEFAULT_TOP);
    for (size_t i = 0; i < shown; i++) put_callsite(terminal, view, &layer->callsites.items[i]);
    if (shown < layer->changed_count)
        terminal_wrap(terminal, STYLE_DIM, "%s changed; --top %zu shows all.",
                      text_counted(layer->changed_count - shown, "more callsite"),
                      layer->changed_count);
    if (layer->changed_count < layer->callsites.count)
        terminal_wrap(terminal, STYLE_DIM, "%s did not change.",
                      text_counted(layer->callsites.count - layer->changed_count, "callsite"));
}

void render_diff_text(FILE *out, const struct comparison *comparison, const struct view *view) {
    struct terminal terminal = terminal_open(out);
    put_title(&terminal, comparison);
    text_put_notices(&terminal, comparison->notices);
    for (enum fate fate = 0; fate < FATE_COUNT; fate++)
        put_findings(&terminal, comparison, view, fate);
    VECTOR_EACH (layer, comparison->layers) {
        put_totals(&terminal, comparison, layer);
        put_callsites(&terminal, view, layer);
    }
}
