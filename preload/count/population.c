#include "preload/count/population.h"

#include <sys/single_threaded.h>

enum {
    FEWEST_BLOCKS = 2048, // fewer live blocks make no finding
    FIRST_RISE = 6144,    // then at each eightfold rise
    FIRST_CENSUSES = 16,
    EVENTS_PER_CENSUS = 1000000, // what earns each further one
    MAX_CENSUSES = 128,
    SMALLEST_RISING_PART = 8, // of the live blocks
    SMALLEST_FALLING_PART = 64,
    EXAMPLES_PER_SITE = 48,
    EXAMPLE_HEAP_SHIFT = 56,
};

// A stage, of the whole heap or of a site, is the number of rises that have been seen. This bit
// adds that the fall from the last has been seen too.
enum { FALLEN = 0x80 };

enum answer { NEEDLESS, DUE, MUST_WAIT };

// Estimated from the samples, and read without the lock. An event is a birth or a death.
static struct {
    int64_t live;
    int64_t most_live;
    uint64_t events;
    uint64_t events_at_census;
    uint32_t censuses;
    uint8_t stage;
} population __attribute__((aligned(64)));

// Addresses, with the heap's index on top. Each site writes to a range of its own, so that a
// small site is examined as well as a large one. The block map says which are still blocks.
static uintptr_t examples[POPULATION_EXAMPLES];
static const struct heap *example_heaps[HEAP_LIMIT];

static void keep_example(const struct heap *heap, struct site_ref at, uintptr_t address) {
    size_t first = hash_pair(at.id, 0) >> 32, turn = hash_pair(at.site->allocations, 0) >> 32;
    uintptr_t *example = &examples[(first + turn % EXAMPLES_PER_SITE) % POPULATION_EXAMPLES];
    // Thousands of stacks that allocate once must not crowd out those that allocate much.
    if (*example && at.site->allocations < EXAMPLES_PER_SITE && (first >> 16) % 16) return;
    if (!example_heaps[heap->index]) example_heaps[heap->index] = heap;
    PUBLISH(*example, address | (uintptr_t)heap->index << EXAMPLE_HEAP_SHIFT);
}

struct example population_example(size_t index) {
    uintptr_t packed = LOAD(examples[index]);
    if (!packed) return (struct example){0};
    struct example example = {example_heaps[packed >> EXAMPLE_HEAP_SHIFT],
                              .address = packed & ((1ULL << EXAMPLE_HEAP_SHIFT) - 1)};
    example.block = block_map_get(example.heap, example.address);
    if (example.block.slot && !(example.block.slot & SLOT_WIDE)) return example;
    examples[index] = 0;
    return (struct example){0};
}

// None is needed for a small part of the heap, or if one was taken within `freshness` events.
static enum answer ask_for_census(uint64_t blocks, int64_t smallest_part, uint64_t freshness) {
    uint64_t events = LOAD(population.events);
    if (events - population.events_at_census < freshness ||
        (int64_t)blocks < population.live / smallest_part)
        return NEEDLESS;
    uint64_t earned = least(FIRST_CENSUSES + events / EVENTS_PER_CENSUS, MAX_CENSUSES);
    return population.censuses < earned ? DUE : MUST_WAIT;
}

static bool check_rise(uint8_t *stage, uint64_t live) {
    unsigned rises = *stage & ~FALLEN;
    if (live < (uint64_t)FIRST_RISE << 3 * rises) return false;
    enum answer answer = ask_for_census(live, SMALLEST_RISING_PART, live);
    if (answer != MUST_WAIT) *stage = rises + 1;
    return answer == DUE;
}

// Objects often die before the heap's peak, and before their holder.
static bool check_fall(uint8_t *stage, uint64_t live, uint64_t most_live) {
    bool is_falling = most_live >= FEWEST_BLOCKS && live < most_live - most_live / 32;
    if (!is_falling || *stage & FALLEN) return false;
    enum answer answer = ask_for_census(live, SMALLEST_FALLING_PART, live / 4);
    if (answer != MUST_WAIT) *stage |= FALLEN;
    return answer == DUE;
}

// In a large program most stacks are so rare that all their blocks are sampled, so atomics show.
static uint64_t add_blocks(int64_t blocks, unsigned events) {
    int64_t live;
    if (__libc_single_threaded) {
        population.events += events;
        live = population.live += blocks;
    } else {
        ATOMIC_ADD(population.events, events);
        live = ATOMIC_ADD(population.live, blocks);
    }
    if (live > population.most_live) population.most_live = live;
    return live < 0 ? 0 : live;
}

bool population_site_retains(const struct format_site *site) {
    uint64_t live = site->allocations - site->frees;
    return 4 * live >= site->allocations || live >= FEWEST_BLOCKS / 4;
}

bool population_note_birth(const struct heap *heap, struct site_ref at, uintptr_t address,
                           size_t size, unsigned weight) {
    uint64_t live = at.site->allocations - at.site->frees;
    if (size <= FORMAT_MAX_SMALL && population_site_retains(at.site))
        keep_example(heap, at, address);
    bool is_due = check_rise(&population.stage, add_blocks(weight, weight));
    return check_rise(&at.site->census_stage, live) || is_due;
}

bool population_note_death(struct format_site *site, unsigned weight) {
    uint64_t live = add_blocks(-(int64_t)weight, weight);
    bool is_due =
        site && check_fall(&site->census_stage, site->allocations - site->frees, site->most_live);
    return check_fall(&population.stage, live, population.most_live) || is_due;
}

bool population_note_exit(void) {
    return population.live >= FEWEST_BLOCKS && population.events != population.events_at_census;
}

bool population_has_had_census(void) { return population.censuses; }

struct census population_begin_census(void) {
    uint64_t events = LOAD(population.events);
    int64_t live = LOAD(population.live);
    struct census census = {++population.censuses, live < 0 ? 0 : live, LOAD(population.most_live),
                            events - population.events_at_census};
    population.events_at_census = events;
    return census;
}
