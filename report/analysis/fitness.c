#include "report/analysis/fitness.h"

#include <sys/wait.h>

#include "report/analysis/summary.h"

// Below both, a profile holds little more than a runtime's start.
enum { FEW_ALLOCATIONS = 1000, FEW_BYTES = 1000000 };

struct run {
    struct table_entry entry;
    uint64_t key;
    const struct process *leader; // the last program that the run's first process ran
};

static bool is_same_process(const struct process *a, const struct process *b) {
    return a->recording.header.pid == b->recording.header.pid &&
           strcmp(a->recording.header.host, b->recording.header.host) == 0;
}

static bool has_exited(const struct format_header *header) {
    return header->state & FORMAT_WAITED ? !WIFSIGNALED(header->wait_status)
                                         : header->state & FORMAT_EXITED;
}

// Only a run's first process counts: programs often kill their helpers on purpose.
static const struct process *find_killed(const struct model *model) {
    struct table runs = {0};
    VECTOR_EACH (use, model->processes) {
        struct run *run = TABLE_GET(&runs, struct run, use->process->recording.header.run);
        if (!run->leader || is_same_process(run->leader, use->process)) run->leader = use->process;
    }
    TABLE_EACH (struct run, run, runs)
        if (!run->leader->is_running && !has_exited(&run->leader->recording.header))
            return run->leader;
    return NULL;
}

static const struct process *find_running(const struct model *model) {
    VECTOR_EACH (use, model->processes)
        if (use->process->is_running) return use->process;
    return NULL;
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

text_list fitness_faults(const struct model *model, bool allows_killed) {
    text_list faults = {0};
    for (size_t i = 0; i < model->gap_count; i++) VECTOR_PUSH(faults, model->notices.items[i]);
    const char *emptiness = faults.count ? NULL : find_emptiness(model);
    if (emptiness) VECTOR_PUSH(faults, emptiness);
    const struct process *running = find_running(model);
    if (running)
        VECTOR_PUSH(faults, text_format("Unfinished: %s (pid %u) is still running.",
                                        running->program, running->recording.header.pid));
    const struct process *killed = allows_killed ? NULL : find_killed(model);
    const char *ending = killed ? summary_ending(killed) : NULL;
    if (killed)
        VECTOR_PUSH(faults,
                    text_format("Cut short: %s %s.", killed->program,
                                ending ? text_format("was %s", ending) : "never reached its exit"));
    return faults;
}
