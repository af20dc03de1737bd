#include "report/analysis/findings/growth.h"

#include "report/analysis/accounts.h"
#include "report/analysis/findings/growth_rule.h"

enum {
    FEWEST_BYTES = 16 << 10, // of outgrown storage, for a finding
    FEWEST_STEPS = 4,
    MANY_CALLS = 20000,
    MANY_ARRAYS = 1000,
    MANY_BYTES = 4 << 20,
};

// One callsite's growth by one means. Groups that pass arrays to each other are joined.
struct group {
    struct group *joined;
    const struct callsite *callsite;
    uint64_t steps, old_bytes; // its own
    uint64_t outgrown;         // its blocks that grew further, here or elsewhere
    uint64_t replacements;     // its apparent arrays that gave way to a smaller block
    step_list members;         // the rest, only in a group that is joined to no other
    struct growth_evidence *evidence;
    struct group *costliest;
};

struct resize_use {
    const struct format_resize *resize;
    struct process_use *process;
    struct stack_use *stack;
    struct group *from, *to; // `from` may be NULL
};

struct handover {
    struct table_entry entry;
    struct {
        struct group *from, *to;
    } key;
    uint64_t steps;
};

struct growth_analysis {
    size_t group_count;
    struct group *groups; // two for each callsite: by realloc, then by copy
    VECTOR(struct resize_use) resizes;
};

static struct group *group_of(const struct growth_analysis *analysis,
                              const struct callsite *callsite, bool is_by_copy) {
    return &analysis->groups[2 * callsite->index + is_by_copy];
}

static struct group *root_of(struct group *group) {
    while (group->joined) {
        if (group->joined->joined) group->joined = group->joined->joined;
        group = group->joined;
    }
    return group;
}

// Two lines can push to one vector; both then call the same function to grow it.
static bool is_same_array(const struct stack_use *from, const struct stack_use *to) {
    if (!from) return false;
    if (from->callsite == to->callsite) return true;
    return from->via && to->via && from->stack->leaf->frame == to->stack->leaf->frame;
}

static void collect(struct growth_analysis *analysis, struct model *model,
                    struct process_use *use) {
    VECTOR_EACH (resize, use->process->recording.resizes) {
        struct stack_use *to = model_stack_at(model, use, resize->new_site);
        const struct stack_use *from = model_stack_at(model, use, resize->old_site);
        bool is_by_copy = resize->move == FORMAT_REGROWN;
        if (!to || !resize->count) continue;
        if (resize->new_bytes <= resize->old_bytes) {
            if (is_by_copy) group_of(analysis, to->callsite, true)->replacements += resize->count;
            continue;
        }
        if (is_by_copy && !is_same_array(from, to)) continue;
        struct resize_use entry = {resize, use, to,
                                   .to = group_of(analysis, to->callsite, is_by_copy)};
        if (from) entry.from = group_of(analysis, from->callsite, is_by_copy);
        entry.to->callsite = to->callsite;
        entry.to->steps += resize->count;
        entry.to->old_bytes += resize->old_bytes;
        VECTOR_PUSH(analysis->resizes, entry);
    }
}

// A line that takes over a tenth of its steps from another is growing the same arrays.
static void join_groups(const struct growth_analysis *analysis) {
    struct table handovers = {0};
    VECTOR_EACH (use, analysis->resizes)
        if (use->from && use->from != use->to && use->from->steps)
            TABLE_GET(&handovers, struct handover, use->from, use->to)->steps +=
                use->resize->count - use->resize->starts;
    TABLE_EACH (struct handover, handover, handovers) {
        struct group *from = root_of(handover->key.from), *to = root_of(handover->key.to);
        if (from != to && 10 * handover->steps >= handover->key.to->steps) to->joined = from;
    }
    table_clear(&handovers);
}

// An array that arrives from elsewhere starts here, as far as this group can tell.
static void add_member(const struct resize_use *use) {
    struct group *root = root_of(use->to);
    struct format_resize step = *use->resize;
    if (!use->from || root_of(use->from) != root) {
        step.starts = step.count;
        step.start_bytes = step.old_bytes;
    }
    VECTOR_PUSH(root->members, step);
    if (!root->costliest || use->to->old_bytes > root->costliest->old_bytes)
        root->costliest = use->to;
}

// A block that is resized once, as a formatted string often is, is no dynamic array.
static bool grows_repeatedly(const struct growth_evidence *growth) {
    return 2 * growth->steps >= 3 * growth->arrays;
}

static void credit(struct model *model, const struct resize_use *use) {
    const struct growth_evidence *evidence = root_of(use->to)->evidence;
    const struct format_resize *resize = use->resize;
    struct callsite *outgrown = model_callsite_at(model, use->process, resize->old_site);
    if (!evidence && resize->move == FORMAT_REGROWN) return;
    if (outgrown && resize->old_bytes / resize->count <= FORMAT_MAX_SMALL) {
        outgrown->shape.outgrown_blocks += (double)resize->count;
        outgrown->shape.outgrown_bytes += (double)resize->old_bytes;
    }
    if (use->from && evidence && grows_repeatedly(evidence)) use->from->outgrown += resize->count;
    if (resize->move == FORMAT_REGROWN)
        accounts_credit(model, use->process, use->stack,
                        &(struct counters){.regrown_bytes = resize->old_bytes});
}

static void fit_groups(const struct growth_analysis *analysis) {
    struct group *const end = analysis->groups + analysis->group_count;
    for (struct group *group = analysis->groups; group < end; group++)
        if (group->joined) root_of(group)->replacements += group->replacements;
    for (struct group *group = analysis->groups; group < end; group++) {
        if (group->members.count) group->evidence = growth_rule_fit(group->members);
        if (group->evidence && group->replacements >= FEWEST_STEPS &&
            3 * group->replacements >= group->evidence->arrays)
            group->evidence = NULL;
    }
    for (struct group *group = analysis->groups; group < end; group++) {
        const struct group *root = root_of(group);
        if (group->steps && root->evidence && group != root->costliest)
            VECTOR_PUSH(root->evidence->others, group->callsite);
    }
}

struct growth_analysis *growth_analyse(struct model *model) {
    struct growth_analysis *analysis = NEW(struct growth_analysis);
    analysis->group_count = 2 * model->callsites.count;
    analysis->groups = NEW_ARRAY(struct group, analysis->group_count);
    VECTOR_EACH (use, model->processes) collect(analysis, model, use);
    join_groups(analysis);
    VECTOR_EACH (use, analysis->resizes) add_member(use);
    fit_groups(analysis);
    VECTOR_EACH (use, analysis->resizes) credit(model, use);
    return analysis;
}

static void judge(struct finding *finding, const struct counters *totals) {
    const struct growth_evidence *growth = finding->growth;
    bool has_many_calls = growth->steps >= MANY_CALLS && 50 * growth->steps >= totals->allocations;
    if (growth->reserve_bytes) {
        finding->saving_allocations = growth->steps - growth->steps / 10;
        finding->saving_copied_bytes = growth->copied_bytes;
    }
    if (growth->factor > 0) {
        finding->is_warning = has_many_calls && growth->arrays >= MANY_ARRAYS &&
                              growth->reserve_bytes && 10 * growth->steps >= totals->allocations;
        return;
    }
    if (growth->steps > growth->doubling_steps)
        finding->saving_allocations = growth->steps - growth->doubling_steps;
    bool copies_more = growth->copied_bytes > growth->doubling_bytes;
    finding->saving_copied_bytes = copies_more ? growth->copied_bytes - growth->doubling_bytes : 0;
    finding->is_warning =
        (has_many_calls && growth->steps >= 2 * growth->doubling_steps) ||
        (growth->copied_bytes >= MANY_BYTES && growth->copied_bytes >= 2 * growth->doubling_bytes);
}

void growth_find(struct model *model, const struct growth_analysis *analysis) {
    for (size_t i = 0; i < analysis->group_count; i++) {
        struct growth_evidence *growth = analysis->groups[i].evidence;
        if (!growth || (growth->factor <= 0 && !growth->step_bytes)) continue;
        if (growth->always_copied_bytes < FEWEST_BYTES || growth->steps < FEWEST_STEPS ||
            !grows_repeatedly(growth))
            continue;
        const struct callsite *callsite = analysis->groups[i].costliest->callsite;
        struct finding *finding = finding_add(
            model, growth->factor > 0 ? FINDING_GEOMETRIC_GROWTH : FINDING_LINEAR_GROWTH, callsite);
        // Python has no way to reserve, and filling a list by index is no faster than appending.
        if (callsite_is_python(callsite)) growth->reserve_bytes = 0;
        finding->growth = growth;
        judge(finding, finding_totals(model, callsite));
    }
}

bool growth_explains(const struct growth_analysis *analysis, const struct callsite *callsite) {
    const struct group *groups = group_of(analysis, callsite, false);
    return 3 * (groups[0].outgrown + groups[1].outgrown) >= callsite->counters.allocations;
}
