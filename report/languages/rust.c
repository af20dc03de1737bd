#include "report/languages/generics.h"
#include "report/languages/language.h"

// A Box and a String are built on a RawVec, and the nodes of collections on a Box.
enum { RAW = 1, BUILT, COLLECTION };

static const struct row {
    const char *start;
    enum container container;
    unsigned strength;
    const char *type; // with the first argument, or the first two
} rows[] = {
    {"alloc::raw_vec::RawVec<", CONTAINER_ARRAY, RAW, "Vec<$1>"},
    {"alloc::boxed::Box<", CONTAINER_OBJECT, BUILT, "$1"},
    {"alloc::string::String", CONTAINER_TEXT, BUILT, "String"},
    {"alloc::fmt::format", CONTAINER_TEXT, BUILT, "String"},
    {"alloc::str::", CONTAINER_TEXT, BUILT, "String"},
    {"str as alloc::", CONTAINER_TEXT, BUILT, "String"},
    {"alloc::rc::Rc<", CONTAINER_SHARED, COLLECTION, "$1"},
    {"alloc::sync::Arc<", CONTAINER_SHARED, COLLECTION, "$1"},
    {"alloc::collections::btree::node::LeafNode<", CONTAINER_CHUNK, COLLECTION,
     "BTreeMap<$1, $2> node"},
    {"alloc::collections::btree::node::InternalNode<", CONTAINER_CHUNK, COLLECTION,
     "BTreeMap<$1, $2> node"},
    {"alloc::collections::linked_list::LinkedList<", CONTAINER_LIST_NODE, COLLECTION,
     "LinkedList<$1> node"},
    {"hashbrown::raw::RawTable<", CONTAINER_TABLE, COLLECTION, "a hash table of $1"},
};

// Without the paths before names, as after `use`.
static const char *plain(const char *type) {
    char *copy = text_format("%s", generics_drop(type, "alloc::alloc::Global"));
    for (char *colons; (colons = strstr(copy, "::"));) {
        char *start = colons;
        while (start > copy && !strchr("<([ &*,", start[-1])) start--;
        memmove(start, colons + 2, strlen(colons + 2) + 1);
    }
    return copy;
}

// The older mangling has only the names of the parameters, and the debug information their values.
static const char *fill_in(const char *form, const char *name, const char *arguments) {
    for (size_t i = 0; form && i < 2; i++) {
        const char *mark = i ? "$2" : "$1",
                   *argument = generics_argument(arguments ? arguments : name, i);
        if (!strstr(form, mark)) break;
        form =
            argument && strlen(argument) > 1 ? generics_replace(form, mark, plain(argument)) : NULL;
    }
    return form;
}

// Other crates have functions of these names that copy nothing.
static bool is_copy(const char *function) {
    if (strstr(function, "core::clone::Clone>::clone") ||
        strstr(function, "alloc::borrow::ToOwned"))
        return true;
    return strstr(function, "::to_vec") &&
           (text_has_prefix(function, "alloc::") || text_has_prefix(function, "<["));
}

static struct clue read_frame(const char *function, const char *arguments) {
    const char *name = function + (function[0] == '<');
    const struct row *row = rows;
    while (row < rows + LENGTH(rows) && !text_has_prefix(name, row->start)) row++;
    if (row == rows + LENGTH(rows)) return (struct clue){.is_copy = is_copy(function)};
    struct clue clue = {row->container, fill_in(row->type, name, arguments), row->strength,
                        is_copy(function)};
    // vec! begins with a boxed array.
    if (clue.container == CONTAINER_OBJECT && clue.type && clue.type[0] == '[')
        clue.container = CONTAINER_ARRAY;
    return clue;
}

static const struct advice advice[] = {
    {REMEDY_BY_VALUE, CONTAINER_ARRAY,
     "one size: store the rows in one Vec, as arrays or by index"},
    {REMEDY_BY_VALUE, CONTAINER_TEXT, "one size: store the bytes in one Vec of arrays"},
    {REMEDY_BY_VALUE, CONTAINER_UNKNOWN,
     "one size: store the values themselves in one Vec, with no Box or Rc"},
    {REMEDY_ONE_BUFFER, CONTAINER_UNKNOWN,
     "sizes vary: use one String or Vec and u32 offsets, read as slices"},
    {REMEDY_TAGGED_UNION, CONTAINER_UNKNOWN,
     "several types: store an enum in one Vec, in place of Box<dyn>"},
    {REMEDY_BY_INDEX, CONTAINER_LIST_NODE, "use a Vec or VecDeque"},
    {REMEDY_BY_INDEX, CONTAINER_UNKNOWN,
     "keep the elements in one Vec, with u32 indices if they need links"},
    {REMEDY_OPEN_ADDRESSING, CONTAINER_UNKNOWN,
     "use a HashMap, which keeps the entries in the table itself"},
    {REMEDY_ARENA, CONTAINER_UNKNOWN,
     "keep them in one Vec and refer to them by index, or use an arena"},
    {REMEDY_REUSE, CONTAINER_OBJECT, "keep the value itself, with no Box"},
    {REMEDY_REUSE, CONTAINER_SHARED, "keep the value itself, or lend a reference"},
    {REMEDY_REUSE, CONTAINER_TEXT,
     "keep one String across calls, clear() it and write! to it; or borrow a &str"},
    {REMEDY_REUSE, CONTAINER_UNKNOWN,
     "keep one buffer across calls and clear() it, or use the iterator or a slice directly"},
    {REMEDY_BORROW, CONTAINER_UNKNOWN,
     "borrow it, or move it if the original is done with; if the copy is changed, use clone_from "
     "on one that you keep"},
    {REMEDY_SHRINK, CONTAINER_CHUNK,
     "a BTreeMap's node has room for 11 entries: for so few, use a Vec of pairs or a struct"},
    {REMEDY_SHRINK, CONTAINER_OBJECT,
     "make the type smaller: a Vec in place of a fixed array, a Box around a rare large variant"},
    {REMEDY_SHRINK, CONTAINER_UNKNOWN,
     "give with_capacity the number of elements that each will hold, or call shrink_to_fit() once "
     "it is filled"},
    {REMEDY_INTERN, CONTAINER_UNKNOWN,
     "keep one of each value, and share it as an Rc<str> or by index"},
    {REMEDY_DOUBLE, CONTAINER_UNKNOWN,
     "let push do the growing, not reserve_exact, or use with_capacity once"},
    {REMEDY_RESERVE, CONTAINER_UNKNOWN, "start each with_capacity() for"},
    {0},
};

struct language rust_language = {
    .library_files = {.source = "^/rustc/|^/rust/deps/|/rustlib/|^/usr/src/rustc-|^/cargo/registry/"
                                "|(^|/)library/(core|alloc|std)/src/|/hashbrown(-[0-9.]+)?/src/"},
    .library_functions =
        {.source = "^<?&?(mut )?(core|alloc|std|hashbrown)::|^<[^:]* as (core|alloc|std)::"},
    .read_frame = read_frame,
    .advice = advice,
};
