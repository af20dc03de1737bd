#include "report/symbols/types.h"

#include <dwarf.h>

#define NAME_CHARACTERS "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A line is often at many addresses, and a whole unit is searched for the scopes at one.
struct known_line {
    struct table_entry entry;
    struct {
        const char *source, *function;
    } key;
    bool is_known;
    const char *type;
    unsigned type_size;
};

// What follows the word, if the line has it just once.
static const char *after_only(const char *source, const char *word) {
    const char *found = NULL;
    for (const char *at = source; (at = strstr(at, word)); at++) {
        const char *end = at + strlen(word);
        if ((at > source && strchr(NAME_CHARACTERS, at[-1])) || strspn(end, NAME_CHARACTERS))
            continue;
        if (found) return NULL;
        found = end + strspn(end, " ");
    }
    return found;
}

static const char *type_of_new(const char *start) {
    if (text_has_prefix(start, "(std::nothrow) ")) start += strlen("(std::nothrow) ");
    const char *end = start;
    for (int depth = 0; *end && (depth || !strchr("([{;,)", *end)); end++)
        depth += (*end == '<') - (*end == '>');
    const char *brackets = *end == '[' ? "[]" : "";
    while (end > start && end[-1] == ' ') end--;
    return end > start ? text_format("%.*s%s", (int)(end - start), start, brackets) : NULL;
}

static bool follow_type(Dwarf_Die *die) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), die);
}

static bool dereference(Dwarf_Die *type) {
    if (dwarf_peel_type(type, type) != 0) return false;
    return (dwarf_tag(type) == DW_TAG_pointer_type || dwarf_tag(type) == DW_TAG_array_type) &&
           follow_type(type);
}

static bool select_member(Dwarf_Die *type, const char *name) {
    if (dwarf_peel_type(type, type) != 0 || dwarf_child(type, type) != 0) return false;
    do
        if (dwarf_diename(type) && strcmp(dwarf_diename(type), name) == 0) return follow_type(type);
    while (dwarf_siblingof(type, type) == 0);
    return false;
}

static const char *take_name(const char **cursor) {
    size_t length = strspn(*cursor, NAME_CHARACTERS);
    *cursor += length;
    return text_format("%.*s", (int)length, *cursor - length);
}

static void note_variable(Dwarf_Die scope, const char *name, Dwarf_Die *variable) {
    for (int end = dwarf_child(&scope, &scope); !end; end = dwarf_siblingof(&scope, &scope)) {
        int tag = dwarf_tag(&scope);
        if (tag != DW_TAG_variable && tag != DW_TAG_formal_parameter) continue;
        if (dwarf_diename(&scope) && strcmp(dwarf_diename(&scope), name) == 0) *variable = scope;
    }
}

static bool enter_scope(Dwarf_Die *scope, Dwarf_Addr address) {
    for (int end = dwarf_child(scope, scope); !end; end = dwarf_siblingof(scope, scope))
        if (dwarf_haspc(scope, address) > 0) return true;
    return false;
}

// libdw's dwarf_getscopes fails, and leaks, where code was inlined from another unit.
static bool find_variable(const struct binary *binary, const struct frame *frame, const char *name,
                          Dwarf_Die *type) {
    Dwarf_Addr address = frame->key.offset - binary->dwarf_bias;
    Dwarf_Die scope, global = {0};
    Dwarf_CU *unit = NULL;
    do
        if (dwarf_get_units(binary->dwarf, unit, &unit, NULL, NULL, &scope, NULL) != 0)
            return false;
    while (dwarf_haspc(&scope, address) <= 0);
    note_variable(scope, name, &global);
    *type = global;
    while (enter_scope(&scope, address)) {
        if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) *type = global;
        note_variable(scope, name, type);
    }
    return type->addr && follow_type(type);
}

static const char *name_of(Dwarf_Die *type, unsigned pointers) {
    int tag = dwarf_tag(type);
    const char *name = dwarf_diename(type);
    if (name)
        return text_format("%s%s%s%.*s", tag == DW_TAG_structure_type ? "struct " : "", name,
                           pointers ? " " : "", (int)pointers, "****");
    bool is_pointer = tag == DW_TAG_pointer_type;
    return (is_pointer || tag == DW_TAG_const_type) && pointers < 4 && follow_type(type)
               ? name_of(type, pointers + is_pointer)
               : NULL;
}

// Stars, a variable, then members and subscripts: `*table->entries[0]`. Moves `cursor` past it.
static bool evaluate(const struct binary *binary, const struct frame *frame, const char **cursor,
                     Dwarf_Die *type) {
    size_t stars = strspn(*cursor, "*");
    *cursor += stars;
    bool is_known = find_variable(binary, frame, take_name(cursor), type);
    while (is_known && (**cursor == '[' || **cursor == '.' || text_has_prefix(*cursor, "->"))) {
        char sign = **cursor;
        *cursor += sign == '[' ? strcspn(*cursor, "]") : sign == '-';
        *cursor += **cursor != '\0';
        is_known = (sign == '.' || dereference(type)) &&
                   (sign == '[' || select_member(type, take_name(cursor)));
    }
    while (is_known && stars--) is_known = dereference(type);
    return is_known;
}

static bool is_multiplied(const char *source, const char *start, const char *end) {
    while (start > source && start[-1] == ' ') start--;
    if (end[strspn(end, " ")] == '*' || (start > source && start[-1] == '*')) return true;
    return strstr(source, "calloc") && !strstr(source, "(1,") && !strstr(end, " 1)");
}

static const char *type_of_sizeof(const struct binary *binary, const struct location *location,
                                  const char *operand) {
    bool has_brackets = *operand == '(';
    const char *start = operand + has_brackets, *end = start, *type;
    size_t length = strspn(start, NAME_CHARACTERS " :*");
    if (has_brackets && *start != '*' && start[length] == ')') {
        type = text_format("%.*s", (int)length, start);
        end += length;
    } else {
        Dwarf_Die die;
        type = evaluate(binary, location->frame, &end, &die) ? name_of(&die, 0) : NULL;
    }
    bool is_array = is_multiplied(location->source, strstr(location->source, "sizeof"),
                                  end + (has_brackets && *end));
    return type && is_array ? text_format("%s[]", type) : type;
}

// As in `Note *note = g_new(Note, 1)`, where a macro hides the size.
static void read_assignment(const struct binary *binary, const struct location *location,
                            struct known_line *line) {
    static struct pattern allocations = {.source = " = .*(alloc|ALLOC|[Nn]ew|NEW)"};
    if (!pattern_matches(&allocations, location->source)) return;
    const char *end = strstr(location->source, " = "), *start = end;
    for (int depth = 0; start > location->source && (depth || !strchr(" *(", start[-1])); start--)
        depth += (start[-1] == ']') - (start[-1] == '[');
    Dwarf_Die type;
    Dwarf_Word size;
    bool is_through_pointer = start == location->source + 1 && start[-1] == '*';
    start -= is_through_pointer;
    if (!evaluate(binary, location->frame, &start, &type) || start != end || !dereference(&type) ||
        dwarf_aggregate_size(&type, &size) != 0)
        return;
    line->type = name_of(&type, 0);
    line->type_size = size;
}

static void read_line(const struct binary *binary, const struct location *location,
                      struct known_line *line) {
    const char *created =
        location->language == LANGUAGE_CXX ? after_only(location->source, "new") : NULL;
    const char *measured = after_only(location->source, "sizeof");
    if (created)
        line->type = type_of_new(created);
    else if (measured)
        line->type = type_of_sizeof(binary, location, measured);
    else if (location->language == LANGUAGE_C)
        read_assignment(binary, location, line);
}

void types_find(struct profile *profile, const struct binary *binary, struct frame **frames,
                size_t count) {
    struct table lines = {0};
    for (size_t i = 0; i < count; i++)
        VECTOR_EACH (location, frames[i]->locations) {
            if (!location->source || location->language == LANGUAGE_RUST) continue;
            struct known_line *line =
                TABLE_GET(&lines, struct known_line, location->source, location->function);
            if (!line->is_known) read_line(binary, location, line);
            line->is_known = true;
            location->type = profile_intern(profile, line->type);
            location->type_size = line->type_size;
        }
    table_clear(&lines);
}
