// Fits steps that were made by a known rule.
#include <setjmp.h>
#include <stdarg.h>

#include "report/model/growth_rule.h"

#include <cmocka.h>

typedef uint64_t rule(uint64_t size);

static uint64_t doubling(uint64_t size) { return 2 * size; }
static uint64_t adding_half(uint64_t size) { return size + size / 2; }
static uint64_t adding_100(uint64_t size) { return size + 100; }
static uint64_t adding_unevenly(uint64_t size) { return size + 20 + size * 7919 % 161; }

// Each step gets a class of its own.
static step_list grow(rule *next, uint64_t size, uint64_t limit, uint64_t arrays) {
    step_list steps = {0};
    for (uint16_t class = 1; size < limit; size = next(size), class ++)
        VECTOR_PUSH(steps, (struct format_resize){.old_class = class,
                                                  .new_class = class + 1,
                                                  .move = FORMAT_COPIED,
                                                  .count = arrays,
                                                  .old_bytes = arrays * size,
                                                  .new_bytes = arrays * next(size),
                                                  .starts = class == 1 ? arrays : 0,
                                                  .start_bytes = class == 1 ? arrays * size : 0,
                                                  .max_new_size = next(size)});
    return steps;
}

static void test_doubling_copies_one_start_less_than_the_array(void **state) {
    (void)state;
    const struct arrays *arrays = growth_rule_fit(grow(doubling, 16, 4096, 1));
    assert_float_equal(arrays->factor, 2, 0);
    assert_int_equal(arrays->step_bytes, 0);
    assert_int_equal(arrays->steps, 8);
    assert_int_equal(arrays->copied_bytes, 4096 - 16);
    assert_int_equal(arrays->final_bytes, 4096);
    assert_int_equal(arrays->reserve_bytes, 0);
}

static void test_rounding_does_not_hide_a_factor(void **state) {
    (void)state;
    assert_float_equal(growth_rule_fit(grow(adding_half, 3, 100000, 1))->factor, 1.5, 0.001);
}

static void test_a_list_has_the_factor_of_its_language(void **state) {
    (void)state;
    rule *next = languages[LANGUAGE_PYTHON]->next_array_size;
    assert_float_equal(growth_rule_fit(grow(next, 32, 400, 1))->factor, 1.125, 0);
}

static void test_a_fixed_step_is_compared_with_doubling(void **state) {
    (void)state;
    const struct arrays *arrays = growth_rule_fit(grow(adding_100, 100, 6400, 1));
    assert_float_equal(arrays->factor, 0, 0);
    assert_int_equal(arrays->step_bytes, 100);
    assert_int_equal(arrays->always_copied_bytes, 100 * 63 * 64 / 2);
    assert_int_equal(arrays->doubling_steps, 6);
    assert_int_equal(arrays->doubling_bytes, 6300);
}

static void test_uneven_steps_give_their_mean(void **state) {
    (void)state;
    const struct arrays *arrays = growth_rule_fit(grow(adding_unevenly, 100, 30000, 1));
    assert_int_equal(arrays->step_bytes,
                     (arrays->final_bytes - 100 + arrays->steps / 2) / arrays->steps);
}

static void test_many_alike_arrays_get_their_final_size_to_reserve(void **state) {
    (void)state;
    assert_int_equal(growth_rule_fit(grow(doubling, 16, 512, 16))->reserve_bytes, 512);
    assert_int_equal(growth_rule_fit(grow(doubling, 16, 512, 15))->reserve_bytes, 0);
}

static void test_single_steps_by_no_rule_are_chance(void **state) {
    (void)state;
    step_list steps = {0};
    for (uint64_t i = 1; i <= 8; i++) {
        struct format_resize step = *grow(adding_unevenly, 10 * i * i, 10 * i * i + 1, 1).items;
        step.old_class = i;
        VECTOR_PUSH(steps, step);
    }
    assert_null(growth_rule_fit(steps));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_doubling_copies_one_start_less_than_the_array),
        cmocka_unit_test(test_rounding_does_not_hide_a_factor),
        cmocka_unit_test(test_a_list_has_the_factor_of_its_language),
        cmocka_unit_test(test_a_fixed_step_is_compared_with_doubling),
        cmocka_unit_test(test_uneven_steps_give_their_mean),
        cmocka_unit_test(test_many_alike_arrays_get_their_final_size_to_reserve),
        cmocka_unit_test(test_single_steps_by_no_rule_are_chance),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    memory_free_all();
    return failures;
}
