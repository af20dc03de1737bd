// Pairs callsites that are described by hand.
#include <setjmp.h>
#include <stdarg.h>

#include "report/compare/matching.h"

#include <cmocka.h>

// Traits are small numbers, and 0 is unknown.
struct line {
    uint64_t function, position, text, allocations;
    const char *source;
};

enum { NONE = -1, MOST_LINES = 3 };

static identity_list describe(const struct line lines[MOST_LINES], uint64_t build) {
    identity_list identities = {0};
    for (const struct line *line = lines; line < lines + MOST_LINES && line->position; line++) {
        struct location *location = NEW(struct location);
        struct callsite *callsite = NEW(struct callsite);
        location->source = line->source;
        callsite->location = location;
        callsite->key.line = line->position;
        VECTOR_PUSH(identities,
                    (struct identity){callsite, .traits = {[TRAIT_LAYER] = 1,
                                                           [TRAIT_BUILD] = build,
                                                           [TRAIT_MODULE] = 1,
                                                           [TRAIT_UNIT] = 1,
                                                           [TRAIT_FUNCTION] = line->function,
                                                           [TRAIT_POSITION] = line->position,
                                                           [TRAIT_SOURCE] = line->text,
                                                           [TRAIT_ALLOCATIONS] = line->allocations,
                                                           [TRAIT_BYTES] = line->allocations}});
    }
    return identities;
}

// `partners` has the position in `old` for each of `new`. A `build` that is not 0 is the same in
// both.
static void check_pairs(const struct line *old, const struct line *new, uint64_t build,
                        const int *partners) {
    identity_list sides[SIDE_COUNT] = {describe(old, build), describe(new, build)};
    matching_pair(sides);
    VECTOR_EACH (identity, sides[AFTER])
        assert_int_equal(identity->partner ? identity->partner - sides[BEFORE].items : NONE,
                         *partners++);
}

#define LINES(...) ((const struct line[MOST_LINES]){__VA_ARGS__})

static void test_shifted_lines_follow_their_text(void **state) {
    (void)state;
    check_pairs(
        LINES({1, 10, 1, 5, "a = f();"}, {1, 11, 2, 5, "b = g();"}),
        LINES({1, 10, 3, 9, "c = h();"}, {1, 11, 1, 7, "a = f();"}, {1, 12, 2, 8, "b = g();"}), 0,
        (const int[MOST_LINES]){NONE, 0, 1});
}

static void test_counts_tell_which_twin_went(void **state) {
    (void)state;
    check_pairs(LINES({1, 10, 1, 5, "f();"}, {1, 20, 1, 6, "f();"}), LINES({1, 10, 1, 6, "f();"}),
                0, (const int[MOST_LINES]){1});
}

static void test_a_renamed_function_needs_the_same_counts(void **state) {
    (void)state;
    check_pairs(LINES({1, 10, 1, 5, "f();"}), LINES({2, 10, 1, 5, "f();"}), 0,
                (const int[MOST_LINES]){0});
    check_pairs(LINES({1, 10, 1, 5, "f();"}), LINES({2, 10, 1, 6, "f();"}), 0,
                (const int[MOST_LINES]){NONE});
}

static void test_an_edited_line_is_known_by_what_it_assigns(void **state) {
    (void)state;
    check_pairs(LINES({1, 10, 1, 5, "a = malloc(8);"}, {1, 11, 2, 6, "b = malloc(8);"}),
                LINES({1, 10, 3, 7, "long *b = calloc(1, 8);"}), 0, (const int[MOST_LINES]){1});
}

static void test_two_lines_that_fit_equally_stay_unmatched(void **state) {
    (void)state;
    check_pairs(LINES({1, 10, 1, 5, "a = f();"}, {1, 11, 2, 5, "a = g();"}),
                LINES({1, 10, 3, 5, "a = h();"}), 0, (const int[MOST_LINES]){NONE});
}

static void test_two_places_in_one_binary_are_never_one(void **state) {
    (void)state;
    check_pairs(LINES({1, 10, 1, 5, "f();"}), LINES({1, 20, 1, 5, "f();"}), 7,
                (const int[MOST_LINES]){NONE});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shifted_lines_follow_their_text),
        cmocka_unit_test(test_counts_tell_which_twin_went),
        cmocka_unit_test(test_a_renamed_function_needs_the_same_counts),
        cmocka_unit_test(test_an_edited_line_is_known_by_what_it_assigns),
        cmocka_unit_test(test_two_lines_that_fit_equally_stay_unmatched),
        cmocka_unit_test(test_two_places_in_one_binary_are_never_one),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    memory_free_all();
    return failures;
}
