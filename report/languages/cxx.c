#include "report/languages/generics.h"
#include "report/languages/language.h"

// An allocator's frame names the very thing that is allocated, which a container's may overrule.
enum { ELEMENT = 1, CONTAINER, NODE };

// libstdc++'s names and libc++'s, without their namespaces.
struct row {
    const char *start;
    enum container container;
    const char *one, *two; // the type: with one argument, and with a key and a value
};

static const struct row nodes[] = {
    {"_Hash_node<", CONTAINER_HASH_NODE, "std::unordered_set<%s> node",
     "std::unordered_map<%s> node"},
    {"__hash_node<", CONTAINER_HASH_NODE, "std::unordered_set<%s> node",
     "std::unordered_map<%s> node"},
    {"_Rb_tree_node<", CONTAINER_TREE_NODE, "std::set<%s> node", "std::map<%s> node"},
    {"__tree_node<", CONTAINER_TREE_NODE, "std::set<%s> node", "std::map<%s> node"},
    {"_List_node<", CONTAINER_LIST_NODE, "std::list<%s> node", NULL},
    {"__list_node<", CONTAINER_LIST_NODE, "std::list<%s> node", NULL},
    {"_Fwd_list_node<", CONTAINER_LIST_NODE, "std::forward_list<%s> node", NULL},
    {"_Sp_counted_ptr_inplace<", CONTAINER_SHARED, "%s", NULL},
    {"__shared_ptr_emplace<", CONTAINER_SHARED, "%s", NULL},
};

static const struct row containers[] = {
    {"make_unique<", CONTAINER_OBJECT, "%s", NULL},
    {"__shared_count<", CONTAINER_SHARED, "a std::shared_ptr's block", NULL},
    {"basic_string<", CONTAINER_TEXT, "std::string", NULL},
    {"string::", CONTAINER_TEXT, "std::string", NULL},
    {"_Vector_base<", CONTAINER_ARRAY, "std::vector<%s>", NULL},
    {"vector<", CONTAINER_ARRAY, "std::vector<%s>", NULL},
    {"_Deque_base<", CONTAINER_CHUNK, "std::deque<%s> chunk", NULL},
    {"deque<", CONTAINER_CHUNK, "std::deque<%s> chunk", NULL},
    {"_Hashtable<", CONTAINER_TABLE, "a hash table's buckets", NULL},
    {"__hash_table<", CONTAINER_TABLE, "a hash table's buckets", NULL},
};

static const char *without_namespaces(const char *name) {
    static const char *const namespaces[] = {
        "std::", "__gnu_cxx::", "__1::", "__cxx11::", "__detail::"};
    for (size_t i = 0; i < LENGTH(namespaces); i++)
        if (text_has_prefix(name, namespaces[i])) name += strlen(namespaces[i]);
    return name;
}

// As it is written in a program: without default arguments.
static const char *plain(const char *type) {
    static const char *const defaults[] = {"std::allocator<",      "std::char_traits<",
                                           "std::default_delete<", "std::less<",
                                           "std::hash<",           "std::equal_to<"};
    type = generics_replace(generics_replace(type, "__cxx11::", ""), "__1::", "");
    for (size_t i = 0; i < LENGTH(defaults); i++) type = generics_drop(type, defaults[i]);
    return generics_replace(generics_replace(type, " >", ">"), "basic_string<char>", "string");
}

static struct clue clue_of(const struct row *row, const char *name, unsigned strength) {
    const char *argument = generics_argument(name, 0), *form = row->one;
    argument = plain(argument ? argument : "");
    const char *key = generics_argument(argument, 0), *value = generics_argument(argument, 1);
    if (row->two && key && value &&
        (text_has_prefix(argument, "std::pair<") || strstr(argument, "_value_type<"))) {
        argument = text_format("%s, %s", generics_replace(key, " const", ""), value);
        form = row->two;
    }
    return (struct clue){row->container, generics_replace(form, "%s", argument),
                         .strength = strength};
}

static struct clue read_allocator(const char *name) {
    const char *element = generics_argument(name, 0);
    if (!element) return (struct clue){0};
    for (size_t i = 0; i < LENGTH(nodes); i++)
        if (text_has_prefix(without_namespaces(element), nodes[i].start) &&
            !text_has_suffix(element, "*"))
            return clue_of(&nodes[i], element, NODE);
    return (struct clue){CONTAINER_OBJECT, plain(element), .strength = ELEMENT};
}

static struct clue read_frame(const char *function, const char *arguments) {
    (void)arguments;
    const char *name = without_namespaces(function);
    if (name == function) return (struct clue){0};
    bool is_allocator = text_has_prefix(name, "__new_allocator<") ||
                        text_has_prefix(name, "new_allocator<") ||
                        text_has_prefix(name, "allocator<");
    if (is_allocator && strstr(name, ">::allocate")) return read_allocator(name);
    for (size_t i = 0; i < LENGTH(containers); i++)
        if (text_has_prefix(name, containers[i].start))
            return clue_of(&containers[i], name, CONTAINER);
    return (struct clue){0};
}

static const struct advice advice[] = {
    {REMEDY_BY_VALUE, CONTAINER_ARRAY,
     "one size: store the rows in one std::vector, as std::array or by index"},
    {REMEDY_BY_VALUE, CONTAINER_TEXT,
     "one size: store the characters in one std::vector of std::array"},
    {REMEDY_BY_VALUE, CONTAINER_UNKNOWN,
     "one size: store the values themselves in one std::vector"},
    {REMEDY_ONE_BUFFER, CONTAINER_UNKNOWN,
     "sizes vary: use one buffer and 32-bit offsets, read through string_view or span"},
    {REMEDY_TAGGED_UNION, CONTAINER_UNKNOWN,
     "several types: store a std::variant in one std::vector, or keep a vector for each"},
    {REMEDY_BY_INDEX, CONTAINER_TREE_NODE,
     "use a sorted std::vector, reserved once, or a flat hash table, which saves less; if code "
     "holds references to entries, a std::pmr pool"},
    {REMEDY_BY_INDEX, CONTAINER_LIST_NODE,
     "use std::vector, or std::deque if the elements must not move"},
    {REMEDY_BY_INDEX, CONTAINER_UNKNOWN,
     "keep the nodes in one std::vector, with 32-bit indices for links; if code holds pointers to "
     "them, use a std::deque"},
    {REMEDY_OPEN_ADDRESSING, CONTAINER_UNKNOWN,
     "use a hash table with open addressing, such as absl::flat_hash_map; it moves its entries as "
     "it grows"},
    {REMEDY_ARENA, CONTAINER_SHARED,
     "make them with std::allocate_shared, from a std::pmr pool: one block has the object and its "
     "counts, and never moves"},
    {REMEDY_ARENA, CONTAINER_UNKNOWN,
     "keep them in a std::deque or a std::pmr::monotonic_buffer_resource, which never move them"},
    {REMEDY_REUSE, CONTAINER_OBJECT, "make it a local variable or a member, with no pointer"},
    {REMEDY_REUSE, CONTAINER_SHARED, "make it a local variable or a member, with no pointer"},
    {REMEDY_REUSE, CONTAINER_TEXT,
     "keep one string across calls and assign to it, or pass a string_view"},
    {REMEDY_REUSE, CONTAINER_ARRAY,
     "keep one vector across calls and assign() or clear() it, or use a std::array if it is small"},
    {REMEDY_REUSE, CONTAINER_UNKNOWN,
     "use the stack, or keep one container or buffer across calls"},
    {REMEDY_BORROW, CONTAINER_UNKNOWN,
     "take a const reference or a view, or std::move if the original is done with; if the copy is "
     "changed, assign to one that you keep"},
    {REMEDY_SHRINK, CONTAINER_CHUNK,
     "a std::deque takes a chunk even when empty: use a std::vector or std::list, which start with "
     "none"},
    {REMEDY_SHRINK, CONTAINER_ARRAY,
     "reserve only what each will hold, or call shrink_to_fit() once it is filled"},
    {REMEDY_SHRINK, CONTAINER_TEXT,
     "reserve only what each will hold, or call shrink_to_fit() once it is filled"},
    {REMEDY_SHRINK, CONTAINER_UNKNOWN,
     "make each only as large as it needs: a std::vector or std::string in place of a fixed array"},
    {REMEDY_INTERN, CONTAINER_UNKNOWN,
     "keep one of each value in a std::unordered_set, and hold a pointer or string_view to that"},
    {REMEDY_DOUBLE, CONTAINER_UNKNOWN,
     "let push_back or append do the growing, or call reserve once with the final size"},
    {REMEDY_RESERVE, CONTAINER_UNKNOWN, "reserve() room in each for"},
    {0},
};

struct language cxx_language = {
    .library_files = {.source = "/include/(.*/)?c\\+\\+/|/libstdc\\+\\+-v3/"},
    .library_functions = {.source = "^(std|__gnu_cxx|__cxxabiv1)::"},
    .read_frame = read_frame,
    .advice = advice,
};
