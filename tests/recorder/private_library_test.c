#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>

#include "preload/system/private_library.h"

#include <cmocka.h>

static int hundred(void) { return 100; }

static const struct private_import overrides[] = {{"abs", hundred}, {NULL, NULL}};

static void check_library(const char *path, bool is_packed) {
    struct image image;
    assert_true(private_library_load(path, overrides, &image));
    assert_int_equal(image_number(image, DT_RELR) != 0, is_packed);
    int (*count_right_pointers)(void) = image_find(image, "count_right_pointers");
    int (*use_imports)(const char *) = image_find(image, "use_imports");
    assert_int_equal(count_right_pointers(), 152);
    assert_int_equal(use_imports("four"), 104);
    assert_null(dlopen(path, RTLD_LAZY | RTLD_NOLOAD));
}

static void loads_packed_relocations(void **state) {
    (void)state;
    check_library("tests/recorder/libpacked_sample.so", true);
}

static void loads_plain_relocations(void **state) {
    (void)state;
    check_library("tests/recorder/libunpacked_sample.so", false);
}

static void refuses_what_is_no_library(void **state) {
    (void)state;
    struct image image;
    assert_false(private_library_load("tests/recorder/missing.so", overrides, &image));
    assert_false(private_library_load("/dev/null", overrides, &image));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loads_packed_relocations),
        cmocka_unit_test(loads_plain_relocations),
        cmocka_unit_test(refuses_what_is_no_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
