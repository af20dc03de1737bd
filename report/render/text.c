#include <unistd.h>

#include "report/analysis/summary.h"
#include "report/render/text_parts.h"

enum { SHOWN_WARNINGS = 4, SHOWN_FINDINGS = 3, SHOWN_REGIONS = 20, LONGEST_COMMAND = 40 };

// Arguments can hold secrets, and what is not on a terminal tends to end up in a log.
static const char *title(const struct terminal *terminal, const struct model *model,
                         const struct view *view) {
    bool has_arguments = view->shows_command_lines || isatty(fileno(terminal->out));
    return text_clipped(process_command_text(model->summary.main, has_arguments), LONGEST_COMMAND);
}

static void put_title(struct terminal *terminal, const struct model *model,
                      const struct view *view) {
    const struct summary *summary = &model->summary;
    const struct counters *totals = &model_heap(model)->totals;
    terminal_put(terminal, STYLE_BOLD, "%s: %s", title(terminal, model, view),
                 text_counted(totals->allocations, "allocation"));
    if (model->processes.count > 1)
        terminal_put(terminal, STYLE_BOLD, " in %s",
                     text_counted(model->processes.count, "process"));
    terminal_put(terminal, STYLE_BOLD, ", peak heap %s with allocator overhead",
                 text_bytes(totals->peak_bytes + summary->peak_overhead_bytes));
    const char *ending = ending_text(summary->ending);
    if (ending) terminal_put(terminal, STYLE_BOLD, ", %s", ending);
    if (!model->is_complete) terminal_put(terminal, STYLE_BAD, ", INCOMPLETE");
    terminal_end_line(terminal);
}

static void put_peak(struct terminal *terminal, const struct model *model) {
    const struct summary *summary = &model->summary;
    const struct process *highest = summary->highest->process;
    text_put_label(terminal, "peak");
    terminal_wrap(
        terminal, STYLE_PLAIN, "%s%s requested + about %s allocator overhead%s%s",
        summary->is_peak_approximate ? "about " : "",
        text_bytes(model_heap(model)->totals.peak_bytes), text_bytes(summary->peak_overhead_bytes),
        summary->peak_rss_bytes ? text_format("; RSS about %s", text_bytes(summary->peak_rss_bytes))
                                : "",
        model->processes.count > 1
            ? text_format(" (%s, pid %u)", highest->program, highest->recording.header.pid)
            : "");
}

static void put_movements(struct terminal *terminal, const struct counters *totals) {
    if (totals->reallocs) {
        text_put_label(terminal, "reallocs");
        terminal_wrap(terminal, STYLE_PLAIN, "%s: %s in place, %s copied (%s), %s remapped (%s)",
                      text_count(totals->reallocs), text_count(totals->reallocs_in_place),
                      text_count(totals->reallocs_copied), text_bytes(totals->copied_bytes),
                      text_count(totals->reallocs_remapped), text_bytes(totals->remapped_bytes));
    }
    if (!totals->regrown_bytes) return;
    text_put_label(terminal, "regrown");
    terminal_wrap(terminal, STYLE_PLAIN, "%s moved by allocate, copy, free (inferred)",
                  text_bytes(totals->regrown_bytes));
}

static void put_frees(struct terminal *terminal, const struct counters *totals) {
    text_put_label(terminal, "frees");
    terminal_wrap(terminal, STYLE_PLAIN, "%s%s; %s in %s unfreed", text_count(totals->frees),
                  totals->foreign_frees ? text_format(", and %s of inherited or unseen blocks",
                                                      text_count(totals->foreign_frees))
                                        : "",
                  text_bytes(totals->unfreed_bytes), text_counted(totals->unfreed_blocks, "block"));
}

static void put_totals(struct terminal *terminal, const struct model *model) {
    const struct summary *summary = &model->summary;
    const struct counters *totals = &model_heap(model)->totals;
    if (!totals->allocations) return;
    text_put_label(terminal, "allocated");
    terminal_wrap(terminal, STYLE_PLAIN, "%s; turnover %.1f times the peak%s",
                  text_bytes(totals->bytes), summary->turnover,
                  model->processes.count > 1 ? "s" : "");
    put_peak(terminal, model);
    put_movements(terminal, totals);
    put_frees(terminal, totals);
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
                 finding_kind_names[model->findings.items[0]->kind]);
    terminal_end_line(terminal);
}

void render_text(FILE *out, const struct model *model, const struct view *view) {
    struct terminal terminal = terminal_open(out);
    put_title(&terminal, model, view);
    put_totals(&terminal, model);
    text_put_notices(&terminal, model->notices);
    put_regions(&terminal, model, view);
    put_findings(&terminal, model, view);
    VECTOR_EACH (layer, model->layers) put_layer(&terminal, model, view, layer);
    put_next_steps(&terminal, model);
}
