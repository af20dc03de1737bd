#include "preload/survey/copy_check.h"

#include "preload/survey/peek.h"
#include "preload/system/lock.h"

enum { POINTS = 8, WORDS = 4, POINT_SIZE = WORDS * sizeof(uint64_t) };

static struct record_table results;

static bool read_point(uint64_t words[WORDS], uintptr_t address) {
    return peek_residence(address) == PAGE_RESIDENT &&
           peek_residence(address + POINT_SIZE - 1) == PAGE_RESIDENT &&
           peek_read(words, address, POINT_SIZE);
}

// Moving an element may change some of its words and leave zeros behind, so a quarter of the other
// words will do. What was added may have gone in front, or anywhere between.
static void compare(void *argument) {
    const struct suspected_copy *copy = argument;
    if (!peek_is_surely_allowed()) return;
    unsigned compared = 0, equal = 0;
    for (unsigned point = 1; point <= POINTS; point++) {
        size_t offset =
            round_down((copy->old_size - POINT_SIZE) * point / POINTS, sizeof(uint64_t));
        uint64_t old[WORDS], in_place[WORDS], shifted[WORDS];
        if (!read_point(old, copy->old_address + offset) ||
            !read_point(in_place, copy->new_address + offset) ||
            !read_point(shifted, copy->new_address + offset + copy->new_size - copy->old_size))
            continue;
        for (size_t i = 0; i < WORDS; i++) {
            compared += old[i] != 0;
            equal += old[i] && (old[i] == in_place[i] || old[i] == shifted[i]);
        }
    }
    peek_end();
    struct format_copy_check sought = {.site = copy->site};
    format_id id = compared < WORDS ? 0
                                    : records_find(&results, FORMAT_COPY_CHECK, &sought,
                                                   sizeof sought.site, sizeof sought);
    if (!id) return;
    struct format_copy_check *result = store_record(id);
    result->steps++;
    result->copies += 4 * equal >= compared;
}

void copy_check(const struct suspected_copy *copy) {
    if (copy->old_size >= (size_t)POINTS * POINT_SIZE) lock_call(compare, (void *)copy);
}
