#include "report/compare/fitness.h"

#include "report/profile/lineage.h"

// Below both, a profile holds little more than a runtime's start.
enum { FEW_ALLOCATIONS = 1000, FEW_BYTES = 1000000 };

struct run {
    struct table_entry entry;
    uint64_t key;
    const struct process *first;
};

// Only a run's first process counts: programs often kill their helpers on purpose.
static const struct process *find_killed(const struct model *model) {
    struct table runs = {0};
    VECTOR_EACH (process, model->profile->processes) {
        const struct format_header *header = &(*process)->recording.header;
        struct run *run = TABLE_GET(&runs, struct run, header->run);
        if (!run->first || header->start_time_ns < run->first->recording.header.start_time_ns)
            run->first = *process;
    }
    TABLE_EACH (struct run, run, runs)
        if (ending_is_abrupt(lineage_last(run->first)->ending)) return lineage_last(run->first);
    return NULL;
}

static const struct process *find_by_ending(const struct model *model, enum ending_kind kind) {
    VECTOR_EACH (use, model->processes)
        if (use->process->ending.kind == kind) return use->process;
    return NULL;
}

static const char *find_early_end(const struct model *model) {
    const struct process *killed = find_killed(model);
    if (!killed) killed = find_by_ending(model, ENDING_IN_DOUBT);
    if (!killed) return NULL;
    if (killed->ending.kind == ENDING_SIGNAL)
        return text_format("Cut short: %s was %s.", killed->program, ending_text(killed->ending));
    if (!ending_is_unsure(killed->ending))
        return text_format("Cut short: %s never reached its exit.", killed->program);
    return text_format("Cut short or unfinished: %s has not reached its exit, and ran on another "
                       "host or in another container.",
                       killed->program);
}

static const char *find_emptiness(const struct model *model) {
    struct counters all = {0};
    VECTOR_EACH (layer, model->layers) counters_add(&all, &layer->totals);
    if (!all.allocations) return "Empty: no allocations were recorded.";
    if (!model->is_partial_view || all.allocations >= FEW_ALLOCATIONS ||
        all.peak_bytes >= FEW_BYTES)
        return NULL;
    return text_format("Nearly empty: it holds %s, and most of the program's memory does not pass "
                       "through malloc.",
                       text_counted(all.allocations, "allocation"));
}

fault_list fitness_faults(const struct model *model) {
    fault_list faults = {0};
    VECTOR_EACH (notice, model->notices) {
        enum fault_kind kind = notice->kind == NOTICE_BLIND_SPOT ? FAULT_BLIND_SPOT : FAULT_OTHER;
        if (notice->kind != NOTICE_REMARK) VECTOR_PUSH(faults, (struct fault){kind, notice->text});
    }
    const char *emptiness = faults.count ? NULL : find_emptiness(model);
    if (emptiness) VECTOR_PUSH(faults, (struct fault){FAULT_OTHER, emptiness});
    const struct process *running = find_by_ending(model, ENDING_RUNNING);
    if (running)
        VECTOR_PUSH(faults,
                    (struct fault){FAULT_OTHER,
                                   text_format("Unfinished: %s (pid %u) is still running.",
                                               running->program, running->recording.header.pid)});
    const char *early_end = find_early_end(model);
    if (early_end) VECTOR_PUSH(faults, (struct fault){FAULT_KILLED, early_end});
    return faults;
}
