// libdw's dwarf_getscopes searches a whole unit for each address. This walks each unit once for
// all of its addresses.
#include "report/symbols/lines.h"

#include <dwarf.h>

#include "report/symbols/demangle.h"
#include "report/symbols/qualified_name.h"
#include "report/symbols/source.h"

enum { MAX_NESTING = 400 };

struct query {
    Dwarf_Addr address;
    struct frame *frame;
    VECTOR(Dwarf_Die) scopes; // the function, then what was inlined, inwards
};

typedef VECTOR(struct query *) query_list;

struct unit {
    struct profile *profile;
    Dwarf_Die lines; // the skeleton, where debug information is split
    Dwarf_Die root;
    const char *directory;
    enum language_id language;
    query_list queries; // in order of address
    size_t unanswered;
    bool is_thorough;
};

static size_t first_at_or_after(query_list queries, Dwarf_Addr address) {
    size_t low = 0, high = queries.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (queries.items[middle]->address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The linker leaves the code that it discarded at address 0.
static query_list queries_inside(Dwarf_Die *die, query_list queries) {
    query_list inside = {0};
    Dwarf_Addr base, start, end;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;)
        for (size_t i = first_at_or_after(queries, start);
             start && i < queries.count && queries.items[i]->address < end; i++)
            VECTOR_PUSH(inside, queries.items[i]);
    return inside;
}

// Returns whether any address lies in the scope.
static bool enter_scope(struct unit *unit, Dwarf_Die *die, int tag) {
    query_list inside = queries_inside(die, unit->queries);
    VECTOR_EACH (query, inside) {
        size_t depth = (*query)->scopes.count;
        if (tag == DW_TAG_subprogram) {
            unit->unanswered -= depth == 0;
            (*query)->scopes.count = 0;
        }
        if (tag == DW_TAG_subprogram || depth) VECTOR_PUSH((*query)->scopes, *die);
    }
    memory_free(inside.items);
    return inside.count != 0;
}

// Most functions are defined at the top of a unit or namespace. Lambdas and some methods are
// inside other functions or types, where only a thorough search goes.
static void search(struct unit *unit, Dwarf_Die *parent, unsigned nesting, bool is_in_function) {
    Dwarf_Die die;
    if (nesting > MAX_NESTING || dwarf_child(parent, &die) != 0) return;
    do {
        int tag = dwarf_tag(&die);
        bool is_code = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        bool is_hit = is_code && enter_scope(unit, &die, tag);
        bool is_container = tag == DW_TAG_namespace || tag == DW_TAG_module ||
                            tag == DW_TAG_lexical_block || unit->is_thorough;
        if (is_hit || is_container) search(unit, &die, nesting + 1, is_in_function || is_hit);
    } while ((unit->unanswered || is_in_function) && dwarf_siblingof(&die, &die) == 0);
}

static void set_function(struct unit *unit, Dwarf_Die *scope, struct location *location) {
    Dwarf_Attribute attribute;
    const char *symbol =
        dwarf_formstring(dwarf_attr_integrate(scope, DW_AT_linkage_name, &attribute));
    if (!symbol)
        symbol = dwarf_formstring(dwarf_attr_integrate(scope, DW_AT_MIPS_linkage_name, &attribute));
    if (symbol && demangle_applies(symbol))
        demangle_into(unit->profile, symbol, location);
    else if (unit->language == LANGUAGE_CXX)
        location->function = profile_intern(unit->profile, qualified_name(scope));
    else
        location->function = profile_intern(unit->profile, dwarf_diename(scope));
    const char *name = unit->language == LANGUAGE_RUST ? dwarf_diename(scope) : NULL;
    if (name) location->type = profile_intern(unit->profile, strchr(name, '<'));
}

static struct location locate(struct unit *unit, const struct query *query, const char *file,
                              uint64_t line) {
    struct location location = {query->frame, .line = file ? line : 0, .language = unit->language};
    if (file) location.raw_file = source_path(unit->directory, file);
    location.file = profile_intern(unit->profile, location.raw_file);
    return location;
}

static struct location locate_call(struct unit *unit, const struct query *query,
                                   Dwarf_Die *inlined) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0, line = 0;
    Dwarf_Files *files = NULL;
    size_t count;
    dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line);
    bool has_file = dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) == 0 &&
                    dwarf_getsrcfiles(&unit->lines, &files, &count) == 0;
    return locate(unit, query, has_file ? dwarf_filesrc(files, file, NULL, NULL) : NULL, line);
}

static void answer(struct unit *unit, struct query *query) {
    int line = 0;
    Dwarf_Line *row = dwarf_getsrc_die(&unit->lines, query->address);
    if (row) dwarf_lineno(row, &line);
    struct location location =
        locate(unit, query, row ? dwarf_linesrc(row, NULL, NULL) : NULL, line);
    struct frame *frame = query->frame;
    frame->locations.count = 0;
    for (size_t depth = query->scopes.count; depth > 1; depth--) {
        set_function(unit, &query->scopes.items[depth - 1], &location);
        VECTOR_PUSH(frame->locations, location);
        location = locate_call(unit, query, &query->scopes.items[depth - 1]);
    }
    if (query->scopes.count) set_function(unit, &query->scopes.items[0], &location);
    VECTOR_PUSH(frame->locations, location);
    frame->is_named = true;
    memory_free(query->scopes.items);
    memset(&query->scopes, 0, sizeof query->scopes);
}

static enum language_id language_of(Dwarf_Die *root) {
    switch (dwarf_srclang(root)) {
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14: return LANGUAGE_CXX;
    case DW_LANG_Rust: return LANGUAGE_RUST;
    default: return LANGUAGE_C;
    }
}

static int by_address(const void *left, const void *right) {
    return COMPARE((*(struct query *const *)left)->address,
                   (*(struct query *const *)right)->address);
}

// Without its split half, a unit would give a function the lines of those inlined into it.
static bool resolve_unit(struct unit *unit, Dwarf_CU *handle) {
    Dwarf_Attribute attribute;
    uint8_t type = 0;
    Dwarf_Die split = {0};
    dwarf_cu_info(handle, NULL, &type, NULL, &split, NULL, NULL, NULL);
    if (type == DW_UT_skeleton && !split.addr) return false;
    unit->root = type == DW_UT_skeleton ? split : unit->lines;
    unit->directory = dwarf_formstring(dwarf_attr(&unit->lines, DW_AT_comp_dir, &attribute));
    unit->language = language_of(&unit->root);
    unit->unanswered = unit->queries.count;
    VECTOR_SORT(unit->queries, by_address);
    search(unit, &unit->root, 0, false);
    unit->is_thorough = true;
    if (unit->unanswered) search(unit, &unit->root, 0, false);
    VECTOR_EACH (query, unit->queries) answer(unit, *query);
    return true;
}

// By the units' own ranges, since clang writes no .debug_aranges.
bool lines_resolve(struct profile *profile, const struct binary *binary, struct frame **frames,
                   size_t count) {
    struct query *queries = NEW_ARRAY(struct query, count);
    query_list all = {0};
    for (size_t i = 0; i < count; i++) {
        queries[i] = (struct query){frames[i]->key.offset - binary->dwarf_bias, .frame = frames[i]};
        if (!frames[i]->is_data) VECTOR_PUSH(all, &queries[i]);
    }
    Dwarf_Die die;
    bool has_all_units = true;
    for (Dwarf_CU *handle = NULL;
         dwarf_get_units(binary->dwarf, handle, &handle, NULL, NULL, &die, NULL) == 0;) {
        struct unit unit = {profile, die, .queries = queries_inside(&die, all)};
        if (unit.queries.count) has_all_units &= resolve_unit(&unit, handle);
        memory_free(unit.queries.items);
    }
    memory_free(all.items);
    memory_free(queries);
    return has_all_units;
}
