#include "preload/survey/repeats.h"

#include "preload/count/block_map.h"
#include "preload/store/records.h"
#include "preload/survey/peek.h"

enum {
    MOST_BLOCKS = 1024,
    FEWEST_BLOCKS = 128,
    TABLE_SIZE = 2 * MOST_BLOCKS,
    SLOTS_PER_PAGE = LEAF_SLOTS / SLOT_PAGES,
    LONGEST_LOOK = 64, // slots, from a chosen one to the next block
    WORD = sizeof(uint64_t),
};

static struct {
    size_t count;
    struct sampled {
        format_id site;
        uint16_t contents; // in `table`
        bool is_text, is_first;
    } blocks[MOST_BLOCKS];
    struct contents {
        uint32_t hash, blocks;
    } table[TABLE_SIZE];
} sample;

static struct record_list records;

// 0 unless characters fill at least half of the block, from its start. A short run of high bytes is
// more likely a number or an address than UTF-8.
static size_t text_length(const unsigned char *bytes, size_t size) {
    size_t length = 0, plain = 0;
    for (; length < size && bytes[length]; length++) {
        if (bytes[length] < ' ' && (bytes[length] < '\t' || bytes[length] > '\r')) return 0;
        plain += bytes[length] < 0x7f;
    }
    bool fills_block = 2 * (length + 1) >= size;
    return fills_block && (2 * plain >= length || length > 2 * WORD) ? length : 0;
}

// What follows a string may be left from an earlier block.
static void add_block(const struct leaf_info *info, size_t index, uint64_t slot) {
    uint64_t words[FORMAT_MAX_SMALL / WORD + 1];
    size_t size = slot_size(slot);
    if (!size || !peek_read(words, block_map_address(info, index, slot), most(size, WORD))) return;
    size_t text = text_length((const unsigned char *)words, size), length = text ? text : size;
    memset((char *)words + length, 0, round_up(length, WORD) - length);
    uint64_t hash = length;
    for (size_t i = 0; i * WORD < length; i++) hash = hash_pair(words[i] ^ words[i] >> 32, hash);
    size_t at = (hash >> 32) % TABLE_SIZE;
    while (sample.table[at].blocks && sample.table[at].hash != hash >> 32)
        at = (at + 1) % TABLE_SIZE;
    sample.table[at].hash = hash >> 32;
    sample.blocks[sample.count++] =
        (struct sampled){slot_site(slot), at, text, !sample.table[at].blocks++};
}

// Looks in a stretch of one page of slots, from a place that is in step with no loop.
static void add_block_in(const struct leaf_info *info, size_t first, size_t count) {
    size_t start = first + (hash_pair(first, sample.count) >> 32) % count;
    for (size_t i = start; i < least(start + LONGEST_LOOK, first + count); i++) {
        uint64_t slot = LOAD(info->leaf->slots[i]);
        if (!(slot & SLOT_SITE_MASK) || slot & SLOT_WIDE) continue;
        add_block(info, i, slot);
        return;
    }
}

// Spreads the blocks evenly over the pages of slots that are in use. A page's part is seldom a
// whole number, and `credit` carries the fraction on to the next.
static void choose_blocks(uint64_t blocks) {
    uint64_t pages = block_map_resident_bytes() / PAGE, credit = 0;
    for (const struct leaf_info *info = block_map_leaves(); info; info = info->next)
        for (size_t page = 0; page < SLOT_PAGES; page++) {
            if (!info->leaf->is_touched[page]) continue;
            size_t count = least((credit += blocks) / pages, SLOTS_PER_PAGE);
            credit %= pages;
            for (size_t i = 0; i < count && sample.count < MOST_BLOCKS; i++)
                add_block_in(info, page * SLOTS_PER_PAGE + i * (SLOTS_PER_PAGE / count),
                             SLOTS_PER_PAGE / count);
        }
}

// Takes that site's blocks out of the sample.
static void record_site(uint32_t census, size_t first) {
    struct format_repeats record = {census, .site = sample.blocks[first].site};
    for (struct sampled *block = &sample.blocks[first]; block < sample.blocks + sample.count;
         block++) {
        if (block->site != record.site) continue;
        uint32_t alike = sample.table[block->contents].blocks;
        if (alike <= LENGTH(record.rare)) record.rare[alike - 1]++;
        record.blocks++;
        record.texts += block->is_text;
        record.distinct += block->is_first;
        block->site = 0;
    }
    records_append(&records, FORMAT_REPEATS, &record, sizeof record);
}

void repeats_sample(uint32_t census, uint64_t blocks) {
    if (blocks < FEWEST_BLOCKS) return;
    memset(&sample, 0, sizeof sample);
    choose_blocks(least(blocks, MOST_BLOCKS));
    for (size_t i = 0; i < sample.count; i++)
        if (sample.blocks[i].site) record_site(census, i);
}
