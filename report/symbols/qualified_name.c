#include "report/symbols/qualified_name.h"

#include <dwarf.h>

#include "report/base/text.h"

enum { MAX_REFERENCES = 8, MAX_ENCLOSING_FUNCTIONS = 8 };

// Code refers to its declaration, and only that is nested as the source was.
static Dwarf_Die declaration_of(Dwarf_Die die) {
    Dwarf_Attribute link;
    for (unsigned i = 0; i < MAX_REFERENCES; i++) {
        if (!dwarf_attr(&die, DW_AT_abstract_origin, &link) &&
            !dwarf_attr(&die, DW_AT_specification, &link))
            break;
        dwarf_formref_die(&link, &die);
    }
    return die;
}

// Moves `scope` to its child that is or contains `target`. libdw's dwarf_getscopes_die would visit
// every entry before it.
static bool step_towards(Dwarf_Die *scope, const Dwarf_Die *target) {
    Dwarf_Die next;
    if (dwarf_child(scope, scope) != 0) return false;
    while (dwarf_siblingof(scope, &next) == 0 && next.addr <= target->addr) *scope = next;
    return scope->addr < target->addr;
}

static const char *qualify(Dwarf_Die *function, unsigned depth) {
    Dwarf_Die target = declaration_of(*function), scope;
    const char *own = dwarf_diename(function), *prefix = "";
    if (!own || depth == MAX_ENCLOSING_FUNCTIONS || !dwarf_diecu(&target, &scope, NULL, NULL))
        return own;
    while (step_towards(&scope, &target)) {
        int tag = dwarf_tag(&scope);
        const char *name = dwarf_diename(&scope);
        if (!name && (tag == DW_TAG_structure_type || tag == DW_TAG_class_type))
            name = text_has_prefix(own, "operator()") ? "{lambda}" : "{unnamed type}";
        if (name && tag == DW_TAG_subprogram)
            prefix = text_format("%s::", qualify(&scope, depth + 1));
        else if (name)
            prefix = text_format("%s%s::", prefix, name);
    }
    return text_format("%s%s", prefix, own);
}

const char *qualified_name(Dwarf_Die *function) { return qualify(function, 0); }
