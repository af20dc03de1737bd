#include "preload/count/sample.h"

#include "preload/count/population.h"

// A sample of grade n stands for 16^(n-1) blocks.
enum { ALL_UNTIL = 4, SOME_UNTIL = 1024 };
enum { ALLOCATIONS_PER_CLOCK_READING = 64 };

static unsigned grade_at(uint64_t allocations) {
    return 1 + (allocations > ALL_UNTIL) + (allocations > SOME_UNTIL);
}

static unsigned weight_of(unsigned grade) { return grade ? 1U << 4 * (grade - 1) : 0; }

// Fixed intervals would fall into step with the program's loops.
static unsigned scatter(uint64_t allocations, unsigned range) {
    uint64_t mixed = hash_pair(allocations, 0);
    return (hash_pair(mixed ^ mixed >> 32, 0) >> 32) * range >> 32;
}

static unsigned draw_grade(struct format_site *site) {
    if (site->until_sample) return 0;
    unsigned range = 2 * weight_of(grade_at(site->allocations + 1)) - 1;
    site->until_sample = 1 + scatter(site->allocations, range);
    return grade_at(site->allocations);
}

static struct format_tally *find_tally(struct counter *counter, format_id site, unsigned kind,
                                       unsigned bucket) {
    struct format_tally sought = {.site = site, .kind = kind, .bucket = bucket};
    format_id id = records_find(&counter->tallies, FORMAT_TALLY, &sought,
                                offsetof(struct format_tally, blocks), sizeof sought);
    return id ? store_record(id) : NULL;
}

static void tally_size(struct counter *counter, format_id site, size_t size, size_t footprint,
                       uint64_t blocks) {
    struct format_tally *tally = find_tally(counter, site, FORMAT_SIZES, bit_width(size - !!size));
    if (!tally) return;
    tally->min_size = tally->max_size || tally->blocks ? least(tally->min_size, size) : size;
    tally->max_size = most(tally->max_size, size);
    tally->overhead_bytes += blocks * (footprint - size);
    tally->blocks += blocks;
}

static void note_size(struct counter *counter, const struct heap *heap, struct site_ref at,
                      uintptr_t address, size_t size, unsigned weight) {
    struct format_site *site = at.site;
    bool is_wide = size > FORMAT_MAX_SMALL;
    bool is_extreme = size < site->min_size || size > site->max_size;
    if (!is_extreme && (site->footprint || !weight)) return;
    size_t footprint = most(heap->footprint((const void *)address, size), most(size, 1));
    if (site->allocations == 1 && !is_wide) {
        site->footprint = least(footprint, UINT16_MAX);
    } else {
        if (site->footprint)
            tally_size(counter, at.id, site->min_size, site->footprint, site->allocations - 1);
        site->footprint = 0;
        tally_size(counter, at.id, size, footprint, is_wide ? 1 : weight);
    }
    if (is_wide) return;
    site->min_size = least(site->min_size, size);
    site->max_size = most(site->max_size, size);
}

// The timeline must go on while live bytes stay the same.
static void watch_clock(struct counter *counter) {
    uint64_t allocations = counter->balances[0].allocations;
    if (allocations < counter->next_clock_reading) return;
    counter->next_clock_reading = allocations + ALLOCATIONS_PER_CLOCK_READING;
    counter->due.tasks |= TASK_READ_CLOCK;
}

uint64_t sample_birth(struct counter *counter, const struct heap *heap, struct site_ref at,
                      uintptr_t address, size_t size) {
    unsigned grade = draw_grade(at.site);
    note_size(counter, heap, at, address, size, weight_of(grade));
    if (!grade) return 0;
    watch_clock(counter);
    if (population_note_birth(heap, at, address, size, weight_of(grade)))
        counter->due.tasks |= TASK_CENSUS;
    uint64_t birth = counter_now(counter, heap);
    return (uint64_t)grade << SLOT_SAMPLE_SHIFT | birth << SLOT_BIRTH_SHIFT;
}

void sample_death(struct counter *counter, const struct heap *heap, struct block block,
                  bool is_own) {
    uint64_t now = counter_now(counter, heap);
    uint64_t age = (now - (block.slot >> SLOT_BIRTH_SHIFT)) & (UINT64_MAX >> SLOT_BIRTH_SHIFT);
    unsigned bucket = least((bit_width(age) + 1) / 2, FORMAT_LIFETIME_LONG);
    unsigned weight = weight_of((block.slot & SLOT_SAMPLED) >> SLOT_SAMPLE_SHIFT);
    format_id site = slot_site(block.slot);
    struct format_tally *tally =
        find_tally(counter, site, FORMAT_LIFETIMES, is_own ? bucket : FORMAT_LIFETIME_REMOTE);
    if (tally) tally->blocks += weight;
    if (population_note_death(is_own ? store_record(site) : NULL, weight))
        counter->due.tasks |= TASK_CENSUS;
}
