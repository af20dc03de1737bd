#include "report/model/accounts.h"

#include <sys/param.h>

#include "report/model/callsites.h"
#include "report/model/groups.h"
#include "report/model/script_callsites.h"

// Modulo 2^64: one thread's allocations and another's frees can each be of any size.
struct balance {
    uint64_t blocks, bytes, peak_bytes;
};

void accounts_credit(struct model *model, struct process_use *process, struct stack_use *stack,
                     const struct counters *amounts) {
    counters_add(&stack->counters, amounts);
    counters_add(&stack->callsite->counters, amounts);
    counters_add(&model->layers.items[stack->stack->layer].totals, amounts);
    if (stack->stack->layer == 0) counters_add(&process->totals, amounts);
}

static struct balance balance_of(const struct format_site *site,
                                 const struct format_header *header) {
    uint64_t bytes = site->bytes - site->freed_bytes;
    bool has_changed = site->peak_epoch == header->peaks[site->layer].epoch;
    return (struct balance){site->allocations - site->frees, bytes,
                            has_changed ? (uint64_t)site->bytes_at_peak : bytes};
}

static void count_foreign_frees(struct model *model, struct process_use *use,
                                const struct format_site *site) {
    if (model->selection->focus.count) return;
    model->layers.items[use->process->layers[site->layer]].totals.foreign_frees += site->frees;
    if (site->layer == 0) use->totals.foreign_frees += site->frees;
}

// A snapshot of running threads can catch a free without its allocation.
static uint64_t within(uint64_t value, uint64_t limit) {
    return (int64_t)value < 0 ? 0 : MIN(value, limit);
}

static void gather_balances(struct model *model, struct process_use *use) {
    const struct recording *recording = &use->process->recording;
    struct balance *balances = NEW_ARRAY(struct balance, recording->sites.count);
    for (size_t i = 0; i < recording->sites.count; i++) {
        const struct format_site *site = &recording->sites.items[i];
        if (!site->subject) {
            count_foreign_frees(model, use, site);
            continue;
        }
        size_t owner = site->is_remote ? site->subject - 1 : i;
        struct balance part = balance_of(site, &recording->header);
        balances[owner].blocks += part.blocks;
        balances[owner].bytes += part.bytes;
        balances[owner].peak_bytes += part.peak_bytes;
        use->sites[owner].has_remote_frees |= site->is_remote;
    }
    for (size_t i = 0; i < recording->sites.count; i++) {
        const struct format_site *site = &recording->sites.items[i];
        uint64_t bytes = site->allocations ? site->bytes : 0; // a first call may be half counted
        use->sites[i].live_blocks = within(balances[i].blocks, site->allocations);
        use->sites[i].live_bytes = within(balances[i].bytes, bytes);
        use->sites[i].peak_bytes = within(balances[i].peak_bytes, bytes);
    }
    memory_free(balances);
}

// With several threads the recorder may have missed a last small rise.
static void raise_peaks_to_end(struct process_use *use) {
    const struct recording *recording = &use->process->recording;
    uint64_t at_peak[FORMAT_LAYERS] = {0}, at_end[FORMAT_LAYERS] = {0};
    for (size_t i = 0; i < recording->sites.count; i++) {
        at_peak[recording->sites.items[i].layer] += use->sites[i].peak_bytes;
        at_end[recording->sites.items[i].layer] += use->sites[i].live_bytes;
    }
    for (size_t i = 0; i < recording->sites.count; i++) {
        unsigned layer = recording->sites.items[i].layer;
        if (at_end[layer] > at_peak[layer]) use->sites[i].peak_bytes = use->sites[i].live_bytes;
    }
}

static void count_sites(struct model *model, struct process_use *use, const bool *in_focus) {
    const struct recording *recording = &use->process->recording;
    for (size_t i = 0; i < recording->sites.count; i++) {
        const struct format_site *site = &recording->sites.items[i];
        if (site->is_remote || !site->allocations) continue;
        const struct stack *stack = use->process->site_stacks[i];
        struct stack_use *stack_use = &model->stacks[stack->index];
        stack_use->stack = stack;
        if (!stack_use->is_placed) callsites_place(model, stack_use, in_focus);
        if (!stack_use->callsite) continue;
        use->sites[i].stack = stack_use;
        accounts_credit(model, use, stack_use,
                        &(struct counters){.allocations = site->allocations,
                                           .bytes = site->bytes,
                                           .frees = site->allocations - use->sites[i].live_blocks,
                                           .unfreed_blocks = use->sites[i].live_blocks,
                                           .unfreed_bytes = use->sites[i].live_bytes});
    }
}

// A record's resizes all grow, or none does, so the smaller sum is the sum of the smaller sizes.
static void count_reallocs(struct model *model, struct process_use *use) {
    VECTOR_EACH (resize, use->process->recording.resizes) {
        struct stack_use *stack = model_stack_at(model, use, resize->new_site);
        if (!stack || resize->move == FORMAT_REGROWN) continue;
        struct counters amounts = {.reallocs = resize->count};
        uint64_t moved = MIN(resize->old_bytes, resize->new_bytes);
        amounts.of[COUNTER_REALLOCS_IN_PLACE + resize->move] = resize->count;
        amounts.copied_bytes = resize->move == FORMAT_COPIED ? moved : 0;
        amounts.remapped_bytes = resize->move == FORMAT_REMAPPED ? moved : 0;
        if (resize->move != FORMAT_COPIED) stack->callsite->uncopied_bytes += moved;
        accounts_credit(model, use, stack, &amounts);
    }
}

static uint64_t peak_of(const struct process_use *use, uint32_t layer) {
    uint64_t peak = 0;
    for (size_t i = 0; i < use->process->recording.sites.count; i++)
        if (use->sites[i].stack && use->sites[i].stack->stack->layer == layer)
            peak += use->sites[i].peak_bytes;
    return peak;
}

static void share_peak(const struct process_use *use, uint32_t layer) {
    const struct recording *recording = &use->process->recording;
    for (size_t i = 0; i < recording->sites.count; i++) {
        const struct site_use *site = &use->sites[i];
        if (!site->stack || site->stack->stack->layer != layer || !site->peak_bytes) continue;
        site->stack->counters.peak_bytes += site->peak_bytes;
        site->stack->callsite->counters.peak_bytes += site->peak_bytes;
        site->group->peak_bytes += site->peak_bytes;
        double share = (double)site->peak_bytes / (double)recording->sites.items[i].bytes;
        site->stack->callsite->peak_overhead_bytes +=
            (uint64_t)(share * site->overhead_bytes + 0.5);
    }
}

static void settle_peak(struct model *model, uint32_t layer) {
    const struct process_use *highest = NULL;
    struct counters *totals = &model->layers.items[layer].totals;
    VECTOR_EACH (use, model->processes) {
        uint64_t peak = peak_of(use, layer);
        if (layer == 0) use->totals.peak_bytes = peak;
        if (highest && peak <= totals->peak_bytes) continue;
        highest = use;
        totals->peak_bytes = peak;
    }
    if (highest) share_peak(highest, layer);
    if (layer == 0) model->summary.highest = highest;
}

void accounts_count(struct model *model) {
    model->stacks = NEW_ARRAY(struct stack_use, model->profile->stacks.count);
    VECTOR_EACH (name, model->profile->layers)
        VECTOR_PUSH(model->layers, (struct layer_use){.name = *name});
    script_callsites_find_applications(model->profile);
    bool *in_focus = callsites_find_focus(model);
    VECTOR_EACH (use, model->processes) {
        use->sites = NEW_ARRAY(struct site_use, use->process->recording.sites.count);
        gather_balances(model, use);
        raise_peaks_to_end(use);
        count_sites(model, use, in_focus);
        count_reallocs(model, use);
    }
    memory_free(in_focus);
}

void accounts_share_peaks(struct model *model) {
    for (uint32_t layer = 0; layer < model->layers.count; layer++) settle_peak(model, layer);
}
