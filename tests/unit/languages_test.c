// Names of types and of libraries, as compilers write them.
#include <setjmp.h>
#include <stdarg.h>

#include "report/languages/language.h"
#include "report/languages/libraries.h"

#include <cmocka.h>

static void check_clue(enum language_id id, const char *function, const char *arguments,
                       enum container container, const char *type) {
    struct clue clue = languages[id]->read_frame(function, arguments);
    assert_int_equal(clue.container, container);
    assert_string_equal(clue.type, type);
}

static void test_nodes_name_their_container(void **state) {
    (void)state;
    check_clue(LANGUAGE_CXX,
               "std::__new_allocator<std::__detail::_Hash_node<std::pair<int const, long>, false> "
               ">::allocate",
               NULL, CONTAINER_HASH_NODE, "std::unordered_map<int, long> node");
    check_clue(LANGUAGE_CXX,
               "__gnu_cxx::new_allocator<std::_Rb_tree_node<std::__cxx11::basic_string<char, "
               "std::char_traits<char>, std::allocator<char> > > >::allocate",
               NULL, CONTAINER_TREE_NODE, "std::set<std::string> node");
    check_clue(LANGUAGE_CXX,
               "std::__1::allocator<std::__1::__tree_node<std::__1::__value_type<int, Point>, "
               "void*> >::allocate",
               NULL, CONTAINER_TREE_NODE, "std::map<int, Point> node");
    check_clue(LANGUAGE_RUST, "alloc::collections::btree::node::LeafNode<K,V>::new",
               "<u64, shop::Stock, alloc::alloc::Global>", CONTAINER_CHUNK,
               "BTreeMap<u64, Stock> node");
}

static void test_an_element_is_not_taken_for_its_container(void **state) {
    (void)state;
    check_clue(LANGUAGE_CXX,
               "std::vector<std::__cxx11::list<int, std::allocator<int> >, "
               "std::allocator<std::__cxx11::list<int, std::allocator<int> > > >::push_back",
               NULL, CONTAINER_ARRAY, "std::vector<std::list<int>>");
    check_clue(LANGUAGE_RUST,
               "<alloc::raw_vec::RawVec<alloc::boxed::Box<dyn core::ops::Fn(u8) -> u8>>>::grow_one",
               NULL, CONTAINER_ARRAY, "Vec<Box<dyn Fn(u8) -> u8>>");
}

static void test_broken_names_give_no_type(void **state) {
    (void)state;
    assert_null(languages[LANGUAGE_RUST]->read_frame("alloc::boxed::Box<T>::new", NULL).type);
    assert_null(languages[LANGUAGE_RUST]->read_frame("alloc::boxed::Box<", "<").type);
    assert_int_equal(
        languages[LANGUAGE_CXX]->read_frame("std::allocator<>::allocate", NULL).strength, 0);
}

static void test_dependencies_are_known_by_their_paths(void **state) {
    (void)state;
    assert_true(libraries_is_dependency("/usr/lib/x86_64-linux-gnu/libxml2.so.2", NULL));
    assert_true(
        libraries_is_dependency("/home/a/app", "/home/a/build/_deps/fmt-src/src/format.cc"));
    assert_true(
        libraries_is_dependency("/home/a/app", "/home/a/.cargo/registry/src/x/serde/src/de.rs"));
    assert_true(libraries_is_dependency("/usr/local/lib/libz.so", NULL));
    assert_false(libraries_is_dependency("/usr/local/lib/libmine.so", "/home/a/src/mine.c"));
    assert_false(libraries_is_dependency("/home/a/lib/app", "/home/a/src/vendors.c"));
    assert_false(libraries_is_dependency("/home/a/app", "/home/a/src/external_sort/merge.c"));
}

static void test_only_makers_hand_their_blocks_over(void **state) {
    (void)state;
    assert_true(libraries_hands_over("g_strdup_printf"));
    assert_true(libraries_hands_over("text::rope<char, 8>::rope"));
    assert_false(libraries_hands_over("sqlite3_step"));
    assert_false(libraries_hands_over("json<std::allocator>::parse<char const*>"));
}

static void test_each_compiled_language_can_word_each_remedy_that_it_may_get(void **state) {
    (void)state;
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        for (enum remedy remedy = REMEDY_NONE + 1; !languages[id]->runtime && remedy < REMEDY_COUNT;
             remedy++)
            assert_int_equal(!language_advice(languages[id], remedy, CONTAINER_UNKNOWN),
                             remedy == REMEDY_COLUMNS || remedy == REMEDY_SLOTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_nodes_name_their_container),
        cmocka_unit_test(test_an_element_is_not_taken_for_its_container),
        cmocka_unit_test(test_broken_names_give_no_type),
        cmocka_unit_test(test_dependencies_are_known_by_their_paths),
        cmocka_unit_test(test_only_makers_hand_their_blocks_over),
        cmocka_unit_test(test_each_compiled_language_can_word_each_remedy_that_it_may_get),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    memory_free_all();
    return failures;
}
