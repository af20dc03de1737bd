#include "report/analysis/python.h"

#include "report/analysis/callsites.h"
#include "report/analysis/roles.h"

static bool is_python(const struct location *location) {
    return location->language == LANGUAGE_PYTHON;
}

static bool is_importer(const struct location *location) {
    return text_has_prefix(location->file, "<frozen importlib._bootstrap") ||
           strcmp(location->file, "<frozen getpath>") == 0;
}

// Dataclasses, named tuples and NumPy compile functions from text, with names such as <string>. So
// does `python -c`, but its code is also the outermost; and prompts number their inputs.
static bool is_generated(const struct location *location, const struct location *outermost) {
    const char *file = location->file;
    if (file[0] != '<' || file == outermost->file || text_has_prefix(file, "<frozen "))
        return false;
    return strcmp(file, "<stdin>") != 0 && !strstr(file, "python-input-");
}

// A native frame with no line tells the user less than the Python line above it.
static bool is_users(const struct location *location, const struct location *outermost,
                     const struct selection *selection) {
    if (!location->file || role_of(location, selection) != ROLE_USER) return false;
    return !location->frame->key.place->is_installed &&
           !(is_python(location) && is_generated(location, outermost));
}

static const struct location *outermost_python(const struct stack *stack) {
    const struct node *node = stack->leaf;
    while (node->parent && node->parent->is_in_python) node = node->parent;
    return node->frame->locations.items;
}

// Imports that no line of the user's asked for count as the interpreter's start.
const struct location *python_choose(const struct model *model, struct stack_use *use) {
    const struct selection *selection = model->selection;
    const struct location *outermost = outermost_python(use->stack);
    struct stack_cursor cursor = {use->stack->leaf, 0};
    const struct location *fallback = NULL, *callee = NULL, *location;
    for (; (location = stack_cursor_next_code(&cursor)); callee = location) {
        if (is_users(location, outermost, selection)) {
            use->via = callee;
            return location;
        }
        if (!is_python(location)) continue;
        use->is_loading |= is_importer(location);
        bool may_serve =
            role_of(location, selection) != ROLE_WRAPPER && !is_generated(location, outermost);
        if (!fallback && may_serve) fallback = location;
    }
    if (use->is_loading) return model->profile->interpreter->locations.items;
    return fallback ? fallback : outermost;
}

bool python_is_loading(const struct callsite *callsite) {
    if (frame_is_interpreter(callsite->location->frame)) return true;
    uint64_t loading = 0;
    VECTOR_EACH (stack, callsite->stacks)
        if ((*stack)->is_loading) loading += (*stack)->counters.allocations;
    return 2 * loading > callsite->counters.allocations;
}
