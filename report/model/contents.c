#include "report/model/contents.h"

#include <math.h>

enum { FEWEST_TRIPLES = 3 };

static void add_unused(struct unused *sum, const struct format_unused *record, double weight) {
    sum->sites++;
    sum->weight += weight;
    sum->unchanged += weight * (double)record->unchanged_bytes / (double)record->bytes;
    sum->spare += weight * (double)record->spare_bytes / (double)record->bytes;
}

// A site has about as many blocks followed as any other, however much it holds.
static void gather_unused(const struct process_use *use) {
    VECTOR_EACH (record, use->process->recording.unused) {
        struct group *group = model_group_at(use, record->site);
        const struct format_site *site = &use->process->recording.sites.items[record->site - 1];
        if (!group || !record->bytes) continue;
        double weight = (double)site->bytes / (double)site->allocations * site->most_live;
        add_unused(&group->unused, record, weight);
        add_unused(&group->callsite->unused, record, weight);
    }
}

static void add_repeats(struct repeats *sum, const struct format_repeats *record) {
    sum->blocks += record->blocks;
    sum->texts += fmin(record->texts, record->blocks);
    sum->distinct += record->distinct;
    for (size_t i = 0; i < LENGTH(sum->rare); i++) sum->rare[i] += record->rare[i];
}

// Each group keeps the census that saw most of it.
static void gather_repeats(const struct process_use *use, struct repeats *sums) {
    const struct format_repeats *record = use->process->recording.repeats.items,
                                *end = record + use->process->recording.repeats.count;
    while (record < end) {
        const struct format_repeats *first = record;
        for (; record < end && record->census == first->census; record++) {
            const struct group *group = model_group_at(use, record->site);
            if (group) add_repeats(&sums[group->index], record);
        }
        for (; first < record; first++) {
            struct group *group = model_group_at(use, first->site);
            if (!group) continue;
            if (sums[group->index].blocks > group->repeats.blocks)
                group->repeats = sums[group->index];
            sums[group->index] = (struct repeats){0};
        }
    }
}

void contents_gather(const struct model *model) {
    struct repeats *sums = NEW_ARRAY(struct repeats, model->groups.count);
    VECTOR_EACH (use, model->processes) {
        gather_unused(use);
        gather_repeats(use, sums);
        VECTOR_EACH (check, use->process->recording.copy_checks) {
            struct group *group = model_group_at(use, check->site);
            if (!group) continue;
            group->copy_checks += check->steps;
            group->true_copies += check->copies;
        }
    }
    memory_free(sums);
}

// Contents that a sparse sample meets twice are common. Some that it meets once are common too, and
// with counts that follow Poisson's law, the pairs and triples tell how many.
double contents_repeated_share(const struct repeats *repeats) {
    if (repeats->blocks <= 0) return 0;
    double once = fmin(repeats->rare[0], repeats->blocks), pairs = repeats->rare[1] / 2,
           triples = repeats->rare[2] / 3;
    double common_but_once = triples >= FEWEST_TRIPLES ? 2 * pairs * pairs / (3 * triples) : 0;
    return 1 - fmax(once - common_but_once, 0) / repeats->blocks;
}
