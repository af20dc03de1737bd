// Properties of the reader, over seeded damage to the file named by the first argument.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include "tests/reader/damage.h"
#include "tests/reader/exercise.h"

// After the tool's headers, since cmocka defines `fail` as a macro.
#include <cmocka.h>

enum { ROUNDS = 1000 };

static uint8_t original[1 << 20];
static size_t original_size;

// Exactly as long as the file, so that a sanitizer sees a read past its end.
static uint8_t *fresh_copy(size_t size) {
    memory_free_all();
    return memcpy(NEW_ARRAY(uint8_t, size), original, size);
}

static void the_undamaged_file_is_accepted(void **state) {
    (void)state;
    assert_null(exercise(fresh_copy(original_size), original_size, false).problem);
}

static void every_shorter_file_is_called_truncated(void **state) {
    (void)state;
    for (size_t size = 0; size < original_size; size += size < 64 ? 1 : 61) {
        const char *problem = exercise(fresh_copy(size), size, false).problem;
        assert_non_null(problem);
        assert_true(text_has_prefix(problem, "truncated"));
    }
}

static void a_sealed_file_is_refused_after_any_change(void **state) {
    (void)state;
    for (unsigned round = 0, seed = 1; round < ROUNDS; round++) {
        uint8_t *bytes = fresh_copy(original_size);
        damage_field(bytes, original_size, &seed);
        if (memcmp(bytes, original, original_size) == 0) continue;
        assert_non_null(exercise(bytes, original_size, false).problem);
    }
}

// exercise() checks what is accepted. The counts show that both ways were taken.
static void an_unsealed_file_is_refused_or_gives_a_sound_report(void **state) {
    (void)state;
    unsigned refused = 0;
    for (unsigned round = 0, seed = 2; round < ROUNDS; round++) {
        uint8_t *bytes = fresh_copy(original_size);
        for (unsigned i = 0; i <= round % 4; i++) damage_field(bytes, original_size, &seed);
        damage_unseal(bytes, original_size);
        refused += exercise(bytes, original_size, round % 3 == 0).problem != NULL;
    }
    assert_in_range(refused, ROUNDS / 10, ROUNDS - ROUNDS / 10);
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "re") : NULL;
    if (!file) return EXIT_BAD_INPUT;
    original_size = fread(original, 1, sizeof original, file);
    fclose(file);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_undamaged_file_is_accepted),
        cmocka_unit_test(every_shorter_file_is_called_truncated),
        cmocka_unit_test(a_sealed_file_is_refused_after_any_change),
        cmocka_unit_test(an_unsealed_file_is_refused_or_gives_a_sound_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
