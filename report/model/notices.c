#include "report/model/notices.h"

#include <inttypes.h>

#include "report/model/blind_spots.h"
#include "report/model/groups.h"
#include "report/model/losses.h"
#include "report/model/notice.h"
#include "report/model/roles.h"

enum { LISTED_FILES = 5, LARGE_UNSEEN_BYTES = 64 << 20, MANY_SLAB_BYTES = 256 << 10 };

static void report_processes(struct model *model) {
    struct names running = {0}, allocators = {0}, refused = {0};
    VECTOR_EACH (use, model->processes) {
        const struct format_header *header = &use->process->recording.header;
        if (use->process->ending.kind == ENDING_RUNNING) names_add(&running, use->process->program);
        if (header->allocator[0] && !header->losses) names_add(&allocators, header->allocator);
        if (header->conditions & FORMAT_CENSUS_REFUSED) names_add(&refused, use->process->program);
    }
    if (running.listed.count)
        notice_add(model, NOTICE_REMARK, "Still running: %s. These are the counts so far.",
                   names_text(&running));
    if (model->summary.run_count > 1)
        notice_add(model, NOTICE_REMARK, "This report merges %zu runs.", model->summary.run_count);
    if (allocators.listed.count)
        notice_add(model, NOTICE_REMARK,
                   "The allocator is %s, not glibc's. Whether a realloc that moved was copied or "
                   "remapped is unknown; all count as copied.",
                   names_text(&allocators));
    notice_about(model, NOTICE_REMARK, &refused,
                 "a sandbox forbids the calls by which the heap is sampled, so arrays of pointers "
                 "and linked nodes could "
                 "not be told from other small objects.");
}

static void report_killed(struct model *model) {
    struct ending first = model->summary.ending;
    bool is_first_told = first.kind == ENDING_SIGNAL || first.kind == ENDING_VANISHED;
    if (is_first_told)
        notice_add(model, NOTICE_REMARK,
                   "The program %s%s. Every finished call is here; unfreed means live then.",
                   first.kind == ENDING_SIGNAL ? "was " : "crashed or got killed",
                   first.kind == ENDING_SIGNAL ? ending_text(first) : "");
    struct names programs = {0};
    size_t count = 0;
    bool may_run = false;
    VECTOR_EACH (use, model->processes) {
        const struct process *process = use->process;
        VECTOR_EACH (program, process->killed_at_start) names_add(&programs, *program);
        count += process->killed_at_start.count;
        if (!ending_is_abrupt(process->ending) || (is_first_told && process == model->summary.main))
            continue;
        names_add(&programs,
                  text_format("%s (pid %u)", process->program, process->recording.header.pid));
        count++;
        may_run |= ending_is_unsure(process->ending);
    }
    if (count)
        notice_add(model, NOTICE_REMARK, "%s crashed or got killed%s, so may count too little: %s.",
                   text_counted(count, "process"),
                   may_run ? ", unless still running on another host or in another container" : "",
                   names_text(&programs));
}

static bool report_unseen_frees(struct model *model) {
    uint64_t count = 0;
    VECTOR_EACH (use, model->processes) {
        const struct format_header *header = &use->process->recording.header;
        if (!(header->state & FORMAT_FORKED) && !header->losses) count += use->totals.foreign_frees;
    }
    if (count)
        notice_add(model, NOTICE_REMARK,
                   "%s %s freed without having been seen allocated, so some code allocates behind "
                   "heapshape's back: a plug-in loaded with RTLD_DEEPBIND, for one.",
                   text_counted(count, "block"), count == 1 ? "was" : "were");
    return count;
}

static bool report_unexplained_memory(struct model *model) {
    const struct summary *summary = &model->summary;
    uint64_t heap = model_heap(model)->totals.peak_bytes + summary->peak_overhead_bytes;
    bool is_forked = summary->highest->process->recording.header.state & FORMAT_FORKED;
    if (!model->is_complete || is_forked ||
        summary->peak_rss_bytes <= 4 * heap + LARGE_UNSEEN_BYTES)
        return false;
    notice_add(
        model, NOTICE_REMARK,
        "Most memory did not come from malloc: RSS reached %s, the heap %s. The rest is "
        "mapped files, static data or the program's own pools, which heapshape.h can report.",
        text_bytes(summary->peak_rss_bytes), text_bytes(heap));
    return true;
}

static bool report_suballocators(struct model *model) {
    const char *text = NULL;
    uint64_t bytes = 0;
    VECTOR_EACH (group, model->groups) {
        if (!(*group)->sort.suballocator) continue;
        text = (*group)->sort.suballocator;
        bytes += (*group)->peak_bytes;
    }
    if (bytes < MANY_SLAB_BYTES) return false;
    notice_add(model, NOTICE_REMARK, "%s of the peak is slabs. %s", text_bytes(bytes), text);
    return true;
}

static bool has_thinned_stacks(const struct profile *profile) {
    const struct frame *marker = TABLE_FIND(&profile->frames, struct frame, NULL, FORMAT_THINNED);
    return marker != NULL;
}

static void report_focus(struct model *model) {
    notice_add(
        model, NOTICE_REMARK, "%s%s",
        model->callsites.count ? "Only stacks that match --focus are counted, in the totals too."
                               : "No stack matches --focus.",
        has_thinned_stacks(model->profile)
            ? " Some stacks have part of a recursion left out, and a frame there cannot match."
            : "");
}

// A wrapper without a name cannot be recognised, and then takes the blame for all its callers.
static const char *suggest_skip(const struct callsite *heaviest) {
    const struct location *location = heaviest->location;
    if (location->function || heaviest->via || heaviest->stacks.count < 2 ||
        !location->frame->key.place)
        return "";
    return text_format(" If %s is only a wrapper, add --skip '0x%" PRIx64 "$'.",
                       location_text(location), location->frame->key.offset);
}

static void report_missing_names(struct model *model) {
    struct names without_lines = {0};
    struct table reported = {0};
    const struct layer_use *heap = model_heap(model);
    VECTOR_EACH (callsite, heap->callsites) {
        const struct location *location = (*callsite)->location;
        const struct place *place = location->frame->key.place;
        if (!place || location->file || place->is_runtime) continue;
        size_t count = table_count(&reported);
        if (place->problem && !location->frame->is_named && text_intern(&reported, place->key) &&
            table_count(&reported) > count && count < LISTED_FILES)
            notice_add(model, NOTICE_REMARK, "%s %s, so its frames have no names.", place->path,
                       place->problem);
        if (location->frame->is_named &&
            (*callsite)->counters.allocations * 20 >= heap->totals.allocations)
            names_add(&without_lines, place->name);
    }
    if (without_lines.listed.count)
        notice_add(model, NOTICE_REMARK,
                   "No line information for %s. Build with -g, install the debug symbols, or set "
                   "DEBUGINFOD_URLS.%s",
                   names_text(&without_lines), suggest_skip(heap->callsites.items[0]));
    VECTOR_EACH (remark, model->profile->remarks) notice_add(model, NOTICE_REMARK, "%s", *remark);
}

void notices_collect(struct model *model) {
    losses_report(model);
    blind_spots_report(model);
    model->is_complete = !model->notices.count || model->notices.items[0].kind == NOTICE_REMARK;
    report_processes(model);
    report_killed(model);
    model->is_partial_view = report_unseen_frees(model);
    model->is_partial_view |= report_unexplained_memory(model);
    model->is_partial_view |= report_suballocators(model);
    if (model->selection->focus.count)
        report_focus(model);
    else if (!model->callsites.count && model->is_complete)
        notice_add(model, NOTICE_REMARK,
                   "No allocations were recorded. Either the program made none, or it takes its "
                   "memory from somewhere other than malloc.");
    report_missing_names(model);
}
