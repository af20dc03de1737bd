#include "report/model/summary.h"

#include <math.h>
#include <sys/param.h>

#include "report/profile/lineage.h"

struct run {
    struct table_entry entry;
    uint64_t key;
};

struct region_index {
    struct table_entry entry;
    const char *key;
    size_t position; // in model.regions, from 1
};

const char *summary_without_findings(const struct model *model) {
    if (model->findings.count || !model->callsites.count) return NULL;
    return model->is_complete && !model->is_partial_view
               ? "No costly pattern was found"
               : "What was seen has no findings, but it may not be the whole program";
}

static const char *binary_bytes(uint64_t bytes) {
    if (bytes < 1024) return text_bytes(bytes);
    int power = (63 - __builtin_clzll(bytes)) / 10;
    return text_format("%.1f %ciB", ldexp((double)bytes, -10 * power), " KMGTPE"[power]);
}

const char *summary_region_text(const struct region_use *region) {
    const struct format_region *sums = &region->sums;
    return text_format("%.3f s, %s, %s, %s copied", (double)sums->wall_ns / 1e9,
                       text_counted(sums->allocations, "allocation"), binary_bytes(sums->bytes),
                       binary_bytes(sums->copied_bytes));
}

static void add_regions(struct model *model, const struct recording *recording, struct table *names,
                        struct table *indexes) {
    VECTOR_EACH (region, recording->regions) {
        const char *name = text_intern(names, text_valid(recording_text(recording, region->name)));
        struct region_index *index = TABLE_GET(indexes, struct region_index, name);
        if (!index->position) {
            VECTOR_PUSH(model->regions, (struct region_use){.name = name});
            index->position = model->regions.count;
        }
        struct format_region *sums = &model->regions.items[index->position - 1].sums;
        sums->entries += region->entries;
        sums->wall_ns += region->wall_ns;
        sums->allocations += region->allocations;
        sums->bytes += region->bytes;
        sums->copied_bytes += region->copied_bytes;
    }
}

static void measure_peak(struct model *model) {
    struct summary *summary = &model->summary;
    const struct format_header *header = &summary->highest->process->recording.header;
    VECTOR_EACH (callsite, model_heap(model)->callsites) {
        summary->peak_overhead_bytes += (*callsite)->peak_overhead_bytes;
        summary->stack_count += (*callsite)->stacks.count;
        const struct counters *counters = &(*callsite)->counters;
        if (counters->reallocs > counters->allocations / 2)
            summary->growing_bytes += counters->bytes;
    }
    summary->is_peak_approximate = header->state & FORMAT_THREADED;
    if (header->peak_rss_bytes > header->peak_own_bytes && !model->selection->focus.count)
        summary->peak_rss_bytes = header->peak_rss_bytes - header->peak_own_bytes;
    double peaks = 0;
    VECTOR_EACH (use, model->processes) peaks += (double)use->totals.peak_bytes;
    if (peaks > 0) summary->turnover = (double)model_heap(model)->totals.bytes / peaks;
}

void summary_build(struct model *model) {
    struct summary *summary = &model->summary;
    struct table runs = {0}, region_names = {0}, region_indexes = {0};
    summary->first = model->processes.items;
    const struct process *last = lineage_last(summary->first->process);
    bool is_running = false;
    uint64_t start_ns = summary->first->process->recording.header.start_time_ns;
    VECTOR_EACH (use, model->processes) {
        const struct recording *recording = &use->process->recording;
        const struct format_header *header = &recording->header;
        TABLE_GET(&runs, struct run, header->run);
        if (lineage_last(use->process) == last) summary->main = use->process;
        summary->wall_ns =
            MAX(summary->wall_ns, header->start_time_ns - start_ns + header->wall_ns);
        is_running |= use->process->ending.kind == ENDING_RUNNING;
        add_regions(model, recording, &region_names, &region_indexes);
    }
    summary->run_count = table_count(&runs);
    if (summary->run_count == 1)
        summary->ending =
            is_running ? (struct ending){.kind = ENDING_RUNNING} : summary->main->ending;
    measure_peak(model);
}
