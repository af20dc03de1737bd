#include "report/model/live_counts.h"

#include <math.h>
#include <sys/param.h>

static void add(struct group *group, double blocks) {
    if (!group) return;
    group->live.now += blocks;
    group->callsite->live.now += blocks;
}

static void settle_count(struct live_count *count, uint64_t allocations) {
    uint64_t blocks = (uint64_t)fmin(fmax(round(count->now), 0), (double)allocations);
    count->most = MAX(count->most, blocks);
    count->now = 0;
}

static void settle(struct group *group) {
    if (!group) return;
    settle_count(&group->live, group->allocations);
    settle_count(&group->callsite->live, group->callsite->counters.allocations);
}

static double blocks_at_end(const struct site_use *site, const struct format_site *record) {
    (void)record;
    return (double)site->live_blocks;
}

// The peak is kept in bytes, which give the blocks only if those are alike, or are all of them.
static double blocks_at_peak(const struct site_use *site, const struct format_site *record) {
    if (!record->bytes || (!record->footprint && site->peak_bytes != record->bytes)) return 0;
    return (double)site->peak_bytes / (double)record->bytes * (double)record->allocations;
}

static void count_moment(const struct process_use *use,
                         double (*blocks)(const struct site_use *, const struct format_site *)) {
    const struct recording *recording = &use->process->recording;
    for (size_t i = 0; i < recording->sites.count; i++)
        add(use->sites[i].group, blocks(&use->sites[i], &recording->sites.items[i]));
    for (size_t i = 0; i < recording->sites.count; i++) settle(use->sites[i].group);
}

static void count_censuses(const struct process_use *use) {
    const struct format_live *live = use->process->recording.lives.items,
                             *end = live + use->process->recording.lives.count;
    while (live < end) {
        const struct format_live *first = live;
        for (; live < end && live->census == first->census; live++)
            add(model_group_at(use, live->site), (double)live->blocks);
        for (; first < live; first++) settle(model_group_at(use, first->site));
    }
}

// The maxima of different sites came at different times, so only moments are summed.
void live_counts_gather(const struct model *model) {
    VECTOR_EACH (use, model->processes) {
        count_moment(use, blocks_at_end);
        count_moment(use, blocks_at_peak);
        count_censuses(use);
        for (size_t i = 0; i < use->process->recording.sites.count; i++) {
            if (use->sites[i].has_remote_frees) continue;
            add(use->sites[i].group, use->process->recording.sites.items[i].most_live);
            settle(use->sites[i].group);
        }
    }
}
