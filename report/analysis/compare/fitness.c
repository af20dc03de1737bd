#include "report/analysis/compare/fitness.h"

#include <sys/wait.h>

#include "report/analysis/summary.h"

// Below both, a profile holds little more than a runtime's start.
enum { FEW_ALLOCATIONS = 1000, FEW_BYTES = 1000000 };

// The programs that one process ran, by exec.
struct life {
    struct table_entry entry;
    struct {
        uint64_t run, pid;
        char host[sizeof((struct format_header *)0)->host];
    } key;
    uint64_t start_ns;
    const struct process *last;
};

struct run {
    struct table_entry entry;
    uint64_t key;
    const struct life *first;
};

static struct table gather_lives(const struct profile *profile) {
    struct table lives = {0};
    VECTOR_EACH (process, profile->processes) {
        const struct format_header *header = &(*process)->recording.header;
        struct life sought = {.key = {header->run, header->pid}};
        strcpy(sought.key.host, header->host);
        struct life *life = table_get(&lives, &sought.key, sizeof sought.key, sizeof sought);
        if (!life->last || header->start_time_ns < life->start_ns)
            life->start_ns = header->start_time_ns;
        if (!life->last || header->start_time_ns > life->last->recording.header.start_time_ns)
            life->last = *process;
    }
    return lives;
}

static bool was_killed(const struct life *life) {
    const struct format_header *header = &life->last->recording.header;
    if (header->state & FORMAT_WAITED) return WIFSIGNALED(header->wait_status);
    return life->last->ending.kind != ENDING_RUNNING && !(header->state & FORMAT_EXITED);
}

// Only a run's first process counts: programs often kill their helpers on purpose.
static const struct process *find_killed(const struct model *model) {
    struct table lives = gather_lives(model->profile), runs = {0};
    TABLE_EACH (struct life, life, lives) {
        struct run *run = TABLE_GET(&runs, struct run, life->key.run);
        if (!run->first || life->start_ns < run->first->start_ns) run->first = life;
    }
    TABLE_EACH (struct run, run, runs)
        if (was_killed(run->first)) return run->first->last;
    return NULL;
}

text_list fitness_killed_programs(const struct model *model) {
    struct table lives = gather_lives(model->profile);
    text_list programs = {0};
    TABLE_EACH (struct life, life, lives)
        if (was_killed(life)) VECTOR_PUSH(programs, life->last->program);
    return programs;
}

static const struct process *find_running(const struct model *model) {
    VECTOR_EACH (use, model->processes)
        if (use->process->ending.kind == ENDING_RUNNING) return use->process;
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

fault_list fitness_faults(const struct model *model) {
    fault_list faults = {0};
    VECTOR_EACH (notice, model->notices) {
        enum fault_kind kind = notice->kind == NOTICE_BLIND_SPOT ? FAULT_BLIND_SPOT : FAULT_OTHER;
        if (notice->kind != NOTICE_REMARK) VECTOR_PUSH(faults, (struct fault){kind, notice->text});
    }
    const char *emptiness = faults.count ? NULL : find_emptiness(model);
    if (emptiness) VECTOR_PUSH(faults, (struct fault){FAULT_OTHER, emptiness});
    const struct process *running = find_running(model);
    if (running)
        VECTOR_PUSH(faults,
                    (struct fault){FAULT_OTHER,
                                   text_format("Unfinished: %s (pid %u) is still running.",
                                               running->program, running->recording.header.pid)});
    const struct process *killed = find_killed(model);
    const char *ending = killed ? ending_text(killed->ending) : NULL;
    if (killed)
        VECTOR_PUSH(faults,
                    (struct fault){FAULT_KILLED, text_format("Cut short: %s %s.", killed->program,
                                                             ending ? text_format("was %s", ending)
                                                                    : "never reached its exit")});
    return faults;
}
