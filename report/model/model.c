#include "report/model/model.h"

#include "report/model/accounts.h"
#include "report/model/arrays.h"
#include "report/model/callsites.h"
#include "report/model/census.h"
#include "report/model/contents.h"
#include "report/model/live_counts.h"
#include "report/model/notices.h"
#include "report/model/shape.h"
#include "report/model/summary.h"

enum { LISTED_PROGRAMS = 12 };

static bool is_selected(const struct process *process, const struct selection *selection) {
    const char *wanted = selection->process;
    if (selection->only_process) return process == selection->only_process;
    return !wanted || strcmp(wanted, process->program) == 0 ||
           strcmp(wanted, text_format("%u", process->recording.header.pid)) == 0;
}

static _Noreturn void fail_to_select(const struct profile *profile, const char *wanted) {
    text_list names = {0};
    struct table seen = {0};
    VECTOR_EACH (process, profile->processes) {
        text_intern(&seen, (*process)->program);
        if (table_count(&seen) > names.count && names.count < LISTED_PROGRAMS)
            VECTOR_PUSH(names, text_format("%s (%u)", (*process)->program,
                                           (*process)->recording.header.pid));
    }
    fail("no process has the pid or name '%s'; the profile has %s%s", wanted,
         text_join(names, ", "), table_count(&seen) > names.count ? " and more" : "");
}

static int by_start(const void *left, const void *right) {
    const struct process_use *a = left, *b = right;
    return COMPARE(a->process->recording.header.start_time_ns,
                   b->process->recording.header.start_time_ns);
}

static void select_processes(struct model *model) {
    VECTOR_EACH (process, model->profile->processes)
        if (is_selected(*process, model->selection))
            VECTOR_PUSH(model->processes, (struct process_use){.process = *process});
    if (!model->processes.count) fail_to_select(model->profile, model->selection->process);
    VECTOR_SORT(model->processes, by_start);
}

// Sorting copies of the weights keeps the comparisons in the cache.
struct ranked {
    uint64_t weight, tiebreak;
    size_t index;
};

static struct ranked rank(const struct counters *counters, enum weight weight, size_t index) {
    return (struct ranked){counters_weight(counters, weight),
                           weight == WEIGHT_ALLOCATIONS ? counters->bytes : counters->allocations,
                           index};
}

static int heaviest_first(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    if (a->weight != b->weight) return COMPARE(b->weight, a->weight);
    return a->tiebreak != b->tiebreak ? COMPARE(b->tiebreak, a->tiebreak)
                                      : COMPARE(a->index, b->index);
}

static void sort_stacks(struct model *model, struct callsite *callsite) {
    VECTOR(struct ranked) order = {0};
    VECTOR_EACH (stack, callsite->stacks)
        VECTOR_PUSH(order,
                    rank(&(*stack)->counters, model->selection->sort, *stack - model->stacks));
    VECTOR_SORT(order, heaviest_first);
    for (size_t i = 0; i < order.count; i++)
        callsite->stacks.items[i] = &model->stacks[order.items[i].index];
    memory_free(order.items);
}

static void sort_callsites(struct model *model) {
    VECTOR(struct ranked) order = {0};
    VECTOR_EACH (entry, model->callsites) {
        struct callsite *callsite = *entry;
        sort_stacks(model, callsite);
        callsite->location = callsite->stacks.items[0]->location;
        callsite->via = callsite->stacks.items[0]->via;
        callsite->inside = callsite->stacks.items[0]->inside;
        callsite->caller = callsites_named_caller(callsite->stacks.items[0]);
        VECTOR_PUSH(order, rank(&callsite->counters, model->selection->sort, callsite->index));
    }
    VECTOR_SORT(order, heaviest_first);
    VECTOR_EACH (ranked, order) {
        struct callsite *callsite = model->callsites.items[ranked->index];
        VECTOR_PUSH(model->layers.items[callsite->key.layer].callsites, callsite);
    }
    memory_free(order.items);
}

struct model *model_build(const struct profile *profile, const struct selection *selection) {
    struct model *model = NEW(struct model);
    model->profile = profile;
    model->selection = selection;
    select_processes(model);
    accounts_count(model);
    groups_form(model);
    shape_gather(model);
    accounts_share_peaks(model);
    live_counts_gather(model);
    contents_gather(model);
    arrays_analyse(model);
    census_read(model);
    sort_callsites(model);
    summary_build(model);
    notices_collect(model);
    return model;
}

struct stack_use *model_stack_at(const struct model *model, const struct process_use *use,
                                 format_id site) {
    const struct stack *stack = site ? use->process->site_stacks[site - 1] : NULL;
    return stack && model->stacks[stack->index].callsite ? &model->stacks[stack->index] : NULL;
}

struct group *model_group_at(const struct process_use *use, format_id site) {
    if (!site) return NULL;
    const struct format_site *record = &use->process->recording.sites.items[site - 1];
    if (record->is_remote) site = record->subject;
    return site ? use->sites[site - 1].group : NULL;
}

const struct layer_use *model_layer_named(const struct model *model, const char *pool) {
    if (!pool) return model_heap(model);
    VECTOR_EACH (layer, model->layers)
        if (layer->name && strcmp(layer->name, pool) == 0) return layer;
    text_list names = {0};
    VECTOR_EACH (layer, model->layers)
        if (layer->name) VECTOR_PUSH(names, layer->name);
    fail("the profile has no pool named '%s'; it has %s", pool,
         names.count ? text_join(names, ", ") : "none");
}

void model_complain_of_gaps(notice_list notices) {
    VECTOR_EACH (notice, notices)
        if (notice->kind != NOTICE_REMARK) complain("%s", notice->text);
}

struct counters model_sum_from(const struct layer_use *layer, size_t first) {
    struct counters sum = {0};
    for (size_t i = first; i < layer->callsites.count; i++)
        counters_add(&sum, &layer->callsites.items[i]->counters);
    return sum;
}
