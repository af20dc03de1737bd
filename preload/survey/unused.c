#include "preload/survey/unused.h"

#include "preload/count/population.h"
#include "preload/survey/peek.h"

enum {
    FOLLOWED = 2048,
    FOLLOWED_PER_SITE = 16,
    POINTS = 32, // in a block
    LONGEST_POINT = 256,
    WORD = sizeof(uint64_t),
    SMALLEST_BLOCK = 8 * WORD,
    FEWEST_LIVE_BYTES = 8 << 10, // of a site; a block of a page or more costs more to follow
    FEWEST_LIVE_BYTES_IF_LARGE = 256 << 10,
    FREES_BEFORE_THINNING = 16384,
    LATER_ONE_IN = 16, // one in so many is followed, of a site that has had its share
    SHORTEST_RUN_PART = 8,
    ALLOCATOR_LINKS = 4 * WORD, // how much of a free block glibc may overwrite at its start
};

// A bit for each point of a block.
typedef uint32_t point_set;

typedef bool reader(void *to, uintptr_t from, size_t size);

struct followed {
    const struct heap *heap;
    struct block block;
    size_t filled;
    bool may_be_recycled; // the memory may hold what an earlier block of the same site did
    bool is_seen_alive;
    point_set changed;       // so far
    uint16_t hashes[POINTS]; // at birth; 0 for zeros
};

// Apart, so that a look for an address is two cache lines. It is 0 in an unused entry.
static uintptr_t addresses[FOLLOWED];
static struct followed followed[FOLLOWED];
static struct record_table results;

static size_t first_entry_of(format_id site) {
    return (hash_pair(site, 0) >> 32) % (FOLLOWED / FOLLOWED_PER_SITE) * FOLLOWED_PER_SITE;
}

static unsigned point_count(size_t size) {
    return least(most(size, SMALLEST_BLOCK) / WORD, POINTS);
}

static size_t point_start(size_t size, unsigned point) {
    return size / WORD * point / point_count(size) * WORD;
}

static uint16_t hash_words(const uint64_t *words, size_t count) {
    uint64_t hash = 0, any = 0;
    for (size_t i = 0; i < count; i++) hash = hash_pair(words[i], hash), any |= words[i];
    return any ? hash >> 48 | 1 : 0;
}

// A block that can own a page is read point by point. A page that is not resident counts as zeros,
// and stays untouched.
static bool hash_points(reader *read, uintptr_t address, size_t size, uint16_t hashes[POINTS]) {
    uint64_t words[PAGE / WORD];
    bool is_read_whole = size < sizeof words;
    if (is_read_whole && !read(words, address, size)) return false;
    for (unsigned point = 0; point < point_count(size); point++) {
        size_t offset = point_start(size, point);
        size_t length = least(point_start(size, point + 1) - offset, LONGEST_POINT);
        if (is_read_whole) {
            hashes[point] = hash_words(words + offset / WORD, length / WORD);
            continue;
        }
        uintptr_t start = address + offset;
        length = least(length, round_up(start + 1, PAGE) - start);
        enum residence residence = length < WORD ? PAGE_UNTOUCHED : peek_residence(start);
        if (residence == PAGE_UNKNOWN) return false;
        bool is_there = residence == PAGE_RESIDENT;
        if (is_there && !read(words, start, length)) return false;
        hashes[point] = is_there ? hash_words(words, length / WORD) : 0;
    }
    return true;
}

static uint64_t live_bytes_of(format_id id) {
    const struct format_site *site = store_record(id);
    return site->bytes - site->freed_bytes;
}

static size_t entry_for(format_id id) {
    const struct format_site *site = store_record(id);
    return first_entry_of(id) + (hash_pair(site->allocations, id) >> 32) % FOLLOWED_PER_SITE;
}

static void follow(void *argument) {
    const struct sampled_block *born = argument;
    format_id site = slot_site(born->block.slot);
    size_t entry = entry_for(site);
    bool has_freed = ((const struct format_site *)store_record(site))->frees;
    followed[entry] =
        (struct followed){born->heap, born->block, born->filled, .may_be_recycled = has_freed};
    bool is_read =
        hash_points(peek_read_own, born->address, born->block.size, followed[entry].hashes);
    PUBLISH(addresses[entry], is_read ? born->address : 0);
    peek_end();
}

// The site that holds more bytes wins an entry.
static bool is_worth_following(const struct sampled_block *born) {
    format_id id = slot_site(born->block.slot);
    const struct format_site *site = store_record(id);
    size_t size = born->block.size;
    if (size < SMALLEST_BLOCK || born->heap->layer != 0 || born->filled >= size ||
        live_bytes_of(id) < (size >= PAGE ? FEWEST_LIVE_BYTES_IF_LARGE : FEWEST_LIVE_BYTES) ||
        !born->site_retains)
        return false;
    size_t entry = entry_for(id);
    format_id holder = LOAD(addresses[entry]) ? slot_site(LOAD(followed[entry].block.slot)) : 0;
    if (holder && holder != id) return live_bytes_of(holder) < live_bytes_of(id);
    bool has_had_its_share = holder || site->frees > FREES_BEFORE_THINNING;
    return !has_had_its_share || (hash_pair(site->allocations, 0) >> 32) % LATER_ONE_IN == 0;
}

void unused_note_birth(const struct sampled_block *born) {
    if (is_worth_following(born)) lock_call(follow, (void *)born);
}

// Room to spare lies beside the data: after one stretch of it, or after each of a few parallel
// arrays that begin at the start. A sparse table is written here and there, and only its tail
// counts.
static unsigned count_spare(point_set unchanged, unsigned points) {
    point_set changed = ~unchanged & UINT32_MAX >> (POINTS - points);
    bool is_orderly = changed & 3 || __builtin_popcount(changed & ~(changed << 1)) == 1;
    unsigned spare = 0, run = 0;
    for (unsigned point = 0; point < points; point++) {
        bool is_unchanged = unchanged >> point & 1;
        if (!is_unchanged && is_orderly && run * SHORTEST_RUN_PART >= points) spare += run;
        run = is_unchanged ? run + 1 : 0;
    }
    return spare + run;
}

// Memory that was rewritten with the bytes that it held before looks unchanged too. That is likely
// if a block of this site has been there, or if only the allocator's links are different.
static point_set drop_doubtful(const struct followed *entry, point_set unchanged) {
    size_t size = entry->block.size;
    bool has_new_data = false;
    point_set zeros = 0;
    for (unsigned point = 0; point < point_count(size); point++)
        zeros |= (point_set)!entry->hashes[point] << point;
    for (unsigned point = 0; point + 1 < point_count(size); point++)
        has_new_data |= !(unchanged >> point & 1) && point_start(size, point) >= ALLOCATOR_LINKS;
    return has_new_data && !entry->may_be_recycled ? unchanged : unchanged & zeros;
}

static bool note_changes(reader *read, struct followed *entry, uintptr_t address) {
    size_t size = entry->block.size;
    uint16_t hashes[POINTS];
    if (!hash_points(read, address, size, hashes)) return false;
    for (unsigned point = 0; point < point_count(size); point++) {
        bool is_same =
            hashes[point] == entry->hashes[point] && point_start(size, point) >= entry->filled;
        entry->changed |= (point_set)!is_same << point;
    }
    return true;
}

static void judge(reader *read, size_t index) {
    struct followed *entry = &followed[index];
    if (!note_changes(read, entry, EXCHANGE(addresses[index], 0))) return;
    size_t size = entry->block.size;
    unsigned points = point_count(size);
    point_set unchanged = ~entry->changed & UINT32_MAX >> (POINTS - points);
    struct format_unused sought = {.site = slot_site(entry->block.slot)};
    format_id id =
        records_find(&results, FORMAT_UNUSED, &sought, sizeof sought.site, sizeof sought);
    if (!id) return;
    struct format_unused *result = store_record(id);
    result->bytes += size;
    result->unchanged_bytes += size * __builtin_popcount(unchanged) / points;
    result->spare_bytes += size * count_spare(drop_doubtful(entry, unchanged), points) / points;
    result->blocks++;
}

// The slot's birth tells the block from an earlier one at its address, which realloc took away.
static bool is_still(const struct followed *entry, struct block block) {
    return !((entry->block.slot ^ block.slot) & ~SLOT_GROWN) && entry->block.size == block.size;
}

static bool is_live(size_t index) {
    return addresses[index] &&
           is_still(&followed[index], block_map_get(followed[index].heap, addresses[index]));
}

static bool may_read_live_blocks(void) {
    return population_has_had_census() || peek_is_surely_allowed();
}

// A destructor that clears its object makes it look as it did at birth. So the others of its site
// get one look while they still hold their data.
static void look_at_survivors(format_id site) {
    for (size_t first = first_entry_of(site), i = first; i < first + FOLLOWED_PER_SITE; i++) {
        struct followed *entry = &followed[i];
        if (entry->is_seen_alive || slot_site(entry->block.slot) != site || !is_live(i)) continue;
        entry->is_seen_alive = true;
        if (may_read_live_blocks()) note_changes(peek_read, entry, addresses[i]);
    }
}

// FOLLOWED if the block is not.
static size_t find_entry(const struct sampled_block *block) {
    size_t first = first_entry_of(slot_site(block->block.slot));
    for (size_t i = first; i < first + FOLLOWED_PER_SITE; i++)
        if (LOAD(addresses[i]) == block->address) return i;
    return FOLLOWED;
}

static void judge_dying(void *argument) {
    const struct sampled_block *dying = argument;
    size_t index = find_entry(dying);
    if (index == FOLLOWED) return;
    if (is_still(&followed[index], dying->block)) judge(peek_read_own, index);
    PUBLISH(addresses[index], 0);
    look_at_survivors(slot_site(dying->block.slot));
    peek_end();
}

void unused_note_death(const struct sampled_block *dying) {
    if (find_entry(dying) != FOLLOWED) lock_call(judge_dying, (void *)dying);
}

void unused_finish(void) {
    if (!may_read_live_blocks()) return;
    for (size_t i = 0; i < FOLLOWED; i++)
        if (is_live(i)) judge(peek_read, i);
    peek_end();
}
