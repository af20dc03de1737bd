#include "report/model/arrays.h"

#include "report/model/accounts.h"
#include "report/model/growth_rule.h"

enum { FEWEST_REPLACEMENTS = 4, FEWEST_COPY_CHECKS = 2 };

// One group's growth by one means. Growers that pass arrays to each other are joined.
struct grower {
    struct grower *joined;
    struct group *group;
    uint64_t steps, old_bytes; // its own
    uint64_t replacements;     // its apparent arrays that gave way to a smaller block
    step_list members;         // the rest, only in a grower that is joined to no other
    struct arrays *evidence;
    struct grower *costliest;
};

struct resize_use {
    const struct format_resize *resize;
    struct process_use *process;
    struct stack_use *stack;
    struct grower *from, *to; // `from` may be NULL
};

struct handover {
    struct table_entry entry;
    struct {
        struct grower *from, *to;
    } key;
    uint64_t steps;
};

struct growth_analysis {
    size_t grower_count;
    struct grower *growers; // two for each group: by realloc, then by copy
    VECTOR(struct resize_use) resizes;
};

static struct grower *grower_of(const struct growth_analysis *analysis, const struct group *group,
                                bool is_by_copy) {
    return &analysis->growers[2 * group->index + is_by_copy];
}

static struct grower *root_of(struct grower *grower) {
    while (grower->joined) {
        if (grower->joined->joined) grower->joined = grower->joined->joined;
        grower = grower->joined;
    }
    return grower;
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
        struct group *new = model_group_at(use, resize->new_site),
                     *old = model_group_at(use, resize->old_site);
        bool is_by_copy = resize->move == FORMAT_REGROWN;
        if (!new || !resize->count) continue;
        new->is_reallocated |= !is_by_copy;
        if (old && !is_by_copy) old->replaced += resize->count;
        if (resize->new_bytes <= resize->old_bytes) {
            if (is_by_copy) grower_of(analysis, new, true)->replacements += resize->count;
            continue;
        }
        if (is_by_copy && !is_same_array(from, to)) continue;
        struct resize_use entry = {resize, use, to, .to = grower_of(analysis, new, is_by_copy)};
        if (old) entry.from = grower_of(analysis, old, is_by_copy);
        entry.to->group = new;
        entry.to->steps += resize->count;
        entry.to->old_bytes += resize->old_bytes;
        VECTOR_PUSH(analysis->resizes, entry);
    }
}

// A line that takes over a tenth of its steps from another is growing the same arrays.
static void join_growers(const struct growth_analysis *analysis) {
    struct table handovers = {0};
    VECTOR_EACH (use, analysis->resizes)
        if (use->from && use->from != use->to && use->from->steps)
            TABLE_GET(&handovers, struct handover, use->from, use->to)->steps +=
                use->resize->count - use->resize->starts;
    TABLE_EACH (struct handover, handover, handovers) {
        struct grower *from = root_of(handover->key.from), *to = root_of(handover->key.to);
        if (from != to && 10 * handover->steps >= handover->key.to->steps) to->joined = from;
    }
    table_clear(&handovers);
}

// An array that arrives from elsewhere starts here, as far as this grower can tell.
static void add_member(const struct resize_use *use) {
    struct grower *root = root_of(use->to);
    struct format_resize step = *use->resize;
    if (!use->from || root_of(use->from) != root) {
        step.starts = step.count;
        step.start_bytes = step.old_bytes;
    }
    VECTOR_PUSH(root->members, step);
    if (!root->costliest || use->to->old_bytes > root->costliest->old_bytes)
        root->costliest = use->to;
}

static void credit(struct model *model, const struct resize_use *use) {
    const struct arrays *evidence = root_of(use->to)->evidence;
    const struct format_resize *resize = use->resize;
    struct group *outgrown = model_group_at(use->process, resize->old_site);
    if (!evidence && resize->move == FORMAT_REGROWN) return;
    if (outgrown && resize->old_bytes / resize->count <= FORMAT_MAX_SMALL) {
        outgrown->shape.outgrown_blocks += (double)resize->count;
        outgrown->shape.outgrown_bytes += (double)resize->old_bytes;
    }
    if (outgrown && evidence && arrays_grow_repeatedly(evidence))
        outgrown->outgrown += resize->count;
    if (resize->move != FORMAT_REGROWN) return;
    if (outgrown) outgrown->replaced += resize->count;
    accounts_credit(model, use->process, use->stack,
                    &(struct counters){.regrown_bytes = resize->old_bytes});
}

// Blocks that merely take turns can look like one that grows: a smaller one then replaces a larger
// too, or the new block does not get the old one's contents.
static bool is_refuted(const struct grower *root) {
    const struct group *group = root->costliest->group;
    const struct arrays *arrays = root->evidence;
    if (root->replacements >= FEWEST_REPLACEMENTS && 3 * root->replacements >= arrays->arrays)
        return true;
    return arrays->is_by_copy && arrays->factor <= 0 && group->copy_checks >= FEWEST_COPY_CHECKS &&
           2 * group->true_copies < group->copy_checks;
}

static bool is_listed(const struct arrays *arrays, const struct group *group) {
    VECTOR_EACH (other, arrays->others)
        if (groups_share_line(*other, group)) return true;
    return groups_share_line(arrays->group, group);
}

static void fit_growers(struct model *model, const struct growth_analysis *analysis) {
    struct grower *const end = analysis->growers + analysis->grower_count;
    for (struct grower *grower = analysis->growers; grower < end; grower++)
        if (grower->joined) root_of(grower)->replacements += grower->replacements;
    for (struct grower *grower = analysis->growers; grower < end; grower++) {
        if (grower->members.count) grower->evidence = growth_rule_fit(grower->members);
        if (grower->evidence && is_refuted(grower)) grower->evidence = NULL;
        if (!grower->evidence) continue;
        const struct group *group = grower->evidence->group = grower->costliest->group;
        if (!language_advice(group_language(group), REMEDY_RESERVE, group->sort.container))
            grower->evidence->reserve_bytes = 0;
        VECTOR_PUSH(model->arrays, grower->evidence);
    }
    for (struct grower *grower = analysis->growers; grower < end; grower++) {
        struct arrays *arrays = root_of(grower)->evidence;
        if (grower->steps && arrays && !is_listed(arrays, grower->group))
            VECTOR_PUSH(arrays->others, grower->group);
    }
}

void arrays_analyse(struct model *model) {
    struct growth_analysis analysis = {.grower_count = 2 * model->groups.count};
    analysis.growers = NEW_ARRAY(struct grower, analysis.grower_count);
    VECTOR_EACH (use, model->processes) collect(&analysis, model, use);
    join_growers(&analysis);
    VECTOR_EACH (use, analysis.resizes) add_member(use);
    fit_growers(model, &analysis);
    VECTOR_EACH (use, analysis.resizes) credit(model, use);
    memory_free(analysis.growers);
    memory_free(analysis.resizes.items);
}
