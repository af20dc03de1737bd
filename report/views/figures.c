#include "report/views/figures.h"

const char *figures_requested_peak(const struct process_use *use) {
    bool is_approximate = use->process->recording.header.state & FORMAT_THREADED;
    return text_format("%s%s", is_approximate ? "about " : "", text_bytes(use->totals.peak_bytes));
}

static const char *peak_parts(const struct model *model) {
    const struct summary *summary = &model->summary;
    const struct process *highest = summary->highest->process;
    return text_format(
        "%s requested + about %s allocator overhead%s%s", figures_requested_peak(summary->highest),
        text_bytes(summary->peak_overhead_bytes),
        summary->peak_rss_bytes ? text_format("; RSS about %s", text_bytes(summary->peak_rss_bytes))
                                : "",
        model->processes.count > 1
            ? text_format(" (%s, pid %u)", highest->program, highest->recording.header.pid)
            : "");
}

static const char *reallocs(const struct counters *totals) {
    if (!totals->reallocs) return NULL;
    return text_format("%s: %s in place, %s copied (%s), %s remapped (%s)",
                       text_count(totals->reallocs), text_count(totals->reallocs_in_place),
                       text_count(totals->reallocs_copied), text_bytes(totals->copied_bytes),
                       text_count(totals->reallocs_remapped), text_bytes(totals->remapped_bytes));
}

static const char *regrown(const struct counters *totals) {
    if (!totals->regrown_bytes) return NULL;
    return text_format("%s moved by allocate, copy, free (inferred)",
                       text_bytes(totals->regrown_bytes));
}

static const char *frees(const struct counters *totals) {
    if (!totals->foreign_frees) return text_count(totals->frees);
    return text_format("%s, and %s of inherited or unseen blocks", text_count(totals->frees),
                       text_count(totals->foreign_frees));
}

static const char *turnover(const struct model *model) {
    bool is_mostly_growth = model->summary.growing_bytes > model_heap(model)->totals.bytes / 2;
    return text_format("turnover %.1f times the peak%s%s", model->summary.turnover,
                       model->processes.count > 1 ? "s" : "",
                       is_mostly_growth ? ", as a realloc counts its whole new size" : "");
}

struct figures figures_of_model(const struct model *model) {
    const struct counters *totals = &model_heap(model)->totals;
    return (struct figures){
        .allocated = text_bytes(totals->bytes),
        .turnover = turnover(model),
        .peak = text_bytes(totals->peak_bytes + model->summary.peak_overhead_bytes),
        .peak_scope = "with allocator overhead",
        .peak_parts = peak_parts(model),
        .reallocs = reallocs(totals),
        .regrown = regrown(totals),
        .frees = frees(totals),
        .unfreed = text_bytes(totals->unfreed_bytes),
        .unfreed_in = text_format("in %s", text_counted(totals->unfreed_blocks, "block")),
    };
}
