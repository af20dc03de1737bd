#include "report/model/shape.h"

#include <math.h>
#include <sys/param.h>

// One site's tallies, summed.
struct sample {
    double small_blocks, wide_blocks, wide_bytes, deaths;
    unsigned small_bars;
};

static unsigned size_bucket(uint64_t size) { return size > 1 ? 64 - __builtin_clzll(size - 1) : 0; }

static bool is_wide(const struct format_tally *tally) { return tally->min_size > FORMAT_MAX_SMALL; }

static void widen(struct shape *shape, uint64_t min_size, uint64_t max_size) {
    shape->min_size = MIN(shape->min_size, min_size);
    shape->max_size = MAX(shape->max_size, max_size);
}

static void add_sizes(struct site_use *site, unsigned bucket, double blocks, double overhead,
                      bool is_small) {
    struct shape *shape = &site->group->shape;
    shape->sizes[bucket] += blocks;
    shape->overhead_bytes += overhead;
    site->overhead_bytes += overhead;
    if (is_small) shape->small_overhead_bytes += overhead;
}

static void add_site(struct site_use *use, const struct format_site *site,
                     const struct sample *sample) {
    struct shape *shape = &use->group->shape;
    double small_blocks = fmax((double)site->allocations - sample->wide_blocks, 0);
    if (site->min_size > site->max_size) return;
    widen(shape, site->min_size, site->max_size);
    shape->max_small_size = MAX(shape->max_small_size, site->max_size);
    shape->small_blocks += small_blocks;
    shape->small_bytes +=
        fmin(fmax((double)site->bytes - sample->wide_bytes, small_blocks * site->min_size),
             small_blocks * site->max_size);
    if (site->footprint)
        add_sizes(use, size_bucket(site->min_size), small_blocks,
                  small_blocks * MAX(site->footprint - site->min_size, 0), true);
}

static void add_tally(struct site_use *use, const struct format_site *site,
                      const struct format_tally *tally, const struct sample *sample) {
    struct shape *shape = &use->group->shape;
    double blocks = (double)tally->blocks;
    if (tally->kind == FORMAT_LIFETIMES && sample->deaths > 0)
        shape->lifetimes[tally->bucket] +=
            blocks * (double)(site->allocations - use->live_blocks) / sample->deaths;
    if (tally->kind != FORMAT_SIZES) return;
    widen(shape, tally->min_size, tally->max_size);
    double small_blocks = fmax((double)site->allocations - sample->wide_blocks, 0);
    if (is_wide(tally)) {
        add_sizes(use, tally->bucket, blocks, (double)tally->overhead_bytes, false);
    } else if (sample->small_blocks > 0) {
        double scale = small_blocks / sample->small_blocks;
        add_sizes(use, tally->bucket, scale * blocks, scale * (double)tally->overhead_bytes, true);
    } else {
        add_sizes(use, tally->bucket, small_blocks / sample->small_bars, 0, true);
    }
}

static void sum_tally(struct sample *sample, const struct format_tally *tally) {
    double blocks = (double)tally->blocks;
    if (tally->kind == FORMAT_LIFETIMES) sample->deaths += blocks;
    if (tally->kind != FORMAT_SIZES) return;
    if (is_wide(tally)) {
        sample->wide_blocks += blocks;
        sample->wide_bytes += blocks * (double)(tally->min_size + tally->max_size) / 2;
    } else {
        sample->small_blocks += blocks;
        sample->small_bars++;
    }
}

static void gather_process(const struct process_use *use) {
    const struct recording *recording = &use->process->recording;
    struct sample *samples = NEW_ARRAY(struct sample, recording->sites.count);
    VECTOR_EACH (tally, recording->tallies) sum_tally(&samples[tally->site - 1], tally);
    for (size_t i = 0; i < recording->sites.count; i++)
        if (use->sites[i].stack) add_site(&use->sites[i], &recording->sites.items[i], &samples[i]);
    VECTOR_EACH (tally, recording->tallies) {
        size_t i = tally->site - 1;
        if (use->sites[i].stack)
            add_tally(&use->sites[i], &recording->sites.items[i], tally, &samples[i]);
    }
    memory_free(samples);
}

static void add_shape(struct shape *sum, const struct shape *part) {
    for (size_t i = 0; i < LENGTH(sum->sizes); i++) sum->sizes[i] += part->sizes[i];
    for (size_t i = 0; i < LENGTH(sum->lifetimes); i++) sum->lifetimes[i] += part->lifetimes[i];
    widen(sum, part->min_size, part->max_size);
    sum->overhead_bytes += part->overhead_bytes;
}

void shape_gather(const struct model *model) {
    VECTOR_EACH (use, model->processes) gather_process(use);
    VECTOR_EACH (group, model->groups) add_shape(&(*group)->callsite->shape, &(*group)->shape);
}

double shape_brief_blocks(const struct shape *shape) {
    double blocks = 0;
    for (unsigned bucket = 0; shape_is_brief(bucket); bucket++) blocks += shape->lifetimes[bucket];
    return blocks;
}
