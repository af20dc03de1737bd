#include <unistd.h>

#include "report/model/summary.h"
#include "report/render/text_parts.h"
#include "report/views/figures.h"

enum { SHOWN_WARNINGS = 4, SHOWN_FINDINGS = 3, SHOWN_REGIONS = 20, LONGEST_COMMAND = 40 };

// Arguments can hold secrets, and what is not on a terminal tends to end up in a log.
static const char *title(const struct terminal *terminal, const struct model *model,
                         const struct view *view) {
    bool has_arguments = view->shows_command_lines || isatty(fileno(terminal->out));
    return text_clipped(process_command_text(model->summary.main, has_arguments), LONGEST_COMMAND);
}

static void put_title(struct terminal *terminal, const struct model *model,
                      const struct figures *figures, const struct view *view) {
    const struct counters *totals = &model_heap(model)->totals;
    terminal_put(terminal, STYLE_BOLD, "%s: %s", title(terminal, model, view),
                 text_counted(totals->allocations, "allocation"));
    if (model->processes.count > 1)
        terminal_put(terminal, STYLE_BOLD, " in %s",
                     text_counted(model->processes.count, "process"));
    terminal_put(terminal, STYLE_BOLD, ", peak heap %s %s", figures->peak, figures->peak_scope);
    const char *ending = ending_text(model->summary.ending);
    if (ending) terminal_put(terminal, STYLE_BOLD, ", %s", ending);
    if (!model->is_complete) terminal_put(terminal, STYLE_BAD, ", INCOMPLETE");
    terminal_end_line(terminal);
}

static void put_figure(struct terminal *terminal, const char *label, const char *text) {
    if (!text) return;
    text_put_label(terminal, label);
    terminal_wrap(terminal, STYLE_PLAIN, "%s", text);
}

static void put_totals(struct terminal *terminal, const struct figures *figures) {
    put_figure(terminal, "allocated", text_format("%s; %s", figures->allocated, figures->turnover));
    put_figure(terminal, "peak", figures->peak_parts);
    put_figure(terminal, "reallocs", figures->reallocs);
    put_figure(terminal, "regrown", figures->regrown);
    put_figure(
        terminal, "frees",
        text_format("%s; %s %s unfreed", figures->frees, figures->unfreed, figures->unfreed_in));
}

static size_t count_shown_findings(const struct model *model, const struct view *view) {
    size_t shown = 0;
    VECTOR_EACH (finding, model->findings)
        shown += shown < (view->top                ? view->top
                          : (*finding)->is_warning ? SHOWN_WARNINGS
                                                   : SHOWN_FINDINGS);
    return shown;
}

static void put_findings(struct terminal *terminal, const struct model *model,
                         const struct view *view) {
    size_t shown = count_shown_findings(model, view), warnings = 0;
    for (size_t i = 0; i < model->findings.count; i++) {
        if (i < shown) terminal_end_line(terminal);
        if (i < shown) text_put_finding(terminal, view, model->findings.items[i]);
        warnings += i >= shown && model->findings.items[i]->is_warning;
    }
    if (shown < model->findings.count) {
        terminal_end_line(terminal);
        size_t notes = model->findings.count - shown - warnings;
        text_list hidden = {0};
        if (warnings) VECTOR_PUSH(hidden, text_counted(warnings, "more warning"));
        if (notes) VECTOR_PUSH(hidden, text_counted(notes, "note"));
        terminal_wrap(terminal, STYLE_DIM, "Not shown: %s. --top %zu shows all.",
                      text_join(hidden, " and "), model->findings.count);
    } else if (summary_without_findings(model)) {
        terminal_end_line(terminal);
        terminal_wrap(terminal, STYLE_PLAIN, "%s.", summary_without_findings(model));
    }
}

static void put_regions(struct terminal *terminal, const struct model *model,
                        const struct view *view) {
    size_t limit = view->top > SHOWN_REGIONS ? view->top : SHOWN_REGIONS;
    if (model->regions.count) terminal_end_line(terminal);
    for (size_t i = 0; i < model->regions.count && i < limit; i++) {
        const struct region_use *region = &model->regions.items[i];
        terminal_put(terminal, STYLE_BOLD, "region %s: ", region->name);
        terminal_put(terminal, STYLE_PLAIN, "%s", summary_region_text(region));
        if (region->sums.entries > 1)
            terminal_put(terminal, STYLE_DIM, " (entered %s)",
                         text_counted(region->sums.entries, "time"));
        terminal_end_line(terminal);
    }
    if (model->regions.count > limit)
        terminal_wrap(terminal, STYLE_DIM, "and %s",
                      text_counted(model->regions.count - limit, "more region"));
}

static void put_layer(struct terminal *terminal, const struct model *model, const struct view *view,
                      const struct layer_use *layer) {
    if (!layer->callsites.count) return;
    terminal_end_line(terminal);
    if (layer->name) {
        terminal_put(terminal, STYLE_BOLD, "pool %s: ", layer->name);
        terminal_wrap(terminal, STYLE_PLAIN, "%s, %s, peak %s; apart from the heap's totals",
                      text_counted(layer->totals.allocations, "allocation"),
                      text_bytes(layer->totals.bytes), text_bytes(layer->totals.peak_bytes));
    }
    text_put_callsites(terminal, model, view, layer);
}

static void put_next_steps(struct terminal *terminal, const struct model *model) {
    if (!model->callsites.count) return;
    text_list paths = {0};
    VECTOR_EACH (directory, model->profile->directories)
        VECTOR_PUSH(paths, text_quoted(*directory));
    terminal_end_line(terminal);
    terminal_put(terminal, STYLE_DIM, "next: ");
    terminal_put(terminal, STYLE_PLAIN, "heapshape report %s -o report.html",
                 text_join(paths, " "));
    terminal_put(terminal, STYLE_DIM, "   (or --stacks, --sort peak, --top 20)");
    terminal_end_line(terminal);
    if (!model->findings.count) return;
    terminal_put(terminal, STYLE_PLAIN, "      heapshape explain %s",
                 model->findings.items[0]->kind->name);
    terminal_end_line(terminal);
}

void render_text(FILE *out, const struct model *model, const struct view *view) {
    struct terminal terminal = terminal_open(out);
    const struct figures figures = figures_of_model(model);
    put_title(&terminal, model, &figures, view);
    if (model_heap(model)->totals.allocations) put_totals(&terminal, &figures);
    text_put_notices(&terminal, model->notices);
    put_regions(&terminal, model, view);
    put_findings(&terminal, model, view);
    VECTOR_EACH (layer, model->layers) put_layer(&terminal, model, view, layer);
    put_next_steps(&terminal, model);
}
