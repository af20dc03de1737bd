#include "report/model/script_callsites.h"

#include "report/model/callsites.h"
#include "report/model/roles.h"

static bool is_script(const struct location *location) {
    return location_language(location)->runtime != NULL;
}

static bool is_importer(const struct location *location) {
    return pattern_matches(&location_language(location)->runtime->loader_scripts, location->file);
}

static bool is_generated(const struct location *location, const struct location *outermost) {
    return location_language(location)->runtime->is_generated(location->file, outermost->file);
}

// A native frame with no line tells the user less than the script's line above it.
static bool is_users(const struct location *location, const struct location *outermost,
                     const struct selection *selection) {
    if (!location->file || role_of(location, selection) != ROLE_USER) return false;
    if (is_script(location)) return !is_generated(location, outermost);
    return selection->own.count || !location->frame->key.place->is_installed;
}

static const struct location *outermost_script(const struct stack *stack) {
    const struct node *node = stack->leaf;
    while (node->parent && node->parent->is_in_script) node = node->parent;
    return node->frame->locations.items;
}

// Imports that no line of the user's asked for count as the interpreter's start.
const struct location *script_callsites_choose(const struct model *model, struct stack_use *use) {
    const struct selection *selection = model->selection;
    const struct location *outermost = outermost_script(use->stack);
    struct stack_cursor cursor = {use->stack->leaf, 0};
    const struct location *fallback = NULL, *callee = NULL, *location;
    bool has_dependency = false;
    for (; (location = stack_cursor_next_code(&cursor)); callee = location) {
        if (is_users(location, outermost, selection)) {
            use->via = callee;
            use->is_in_dependency = has_dependency;
            return location;
        }
        has_dependency |= role_of(location, selection) == ROLE_DEPENDENCY;
        if (!is_script(location)) continue;
        use->is_loading |= is_importer(location);
        bool may_serve =
            role_of(location, selection) != ROLE_WRAPPER && !is_generated(location, outermost);
        if (!fallback && may_serve) fallback = location;
    }
    if (use->is_loading) return model->profile->interpreters[outermost->language]->locations.items;
    return fallback ? fallback : outermost;
}

static bool is_launcher(const struct node *node) {
    const struct location *location = node->frame->locations.items;
    return is_script(location) && !(node->parent && node->parent->is_in_script) &&
           pattern_matches(&location_language(location)->runtime->launcher_lines, location->source);
}

static void adopt_package(const struct profile *profile, const struct location *entry) {
    size_t length = location_language(entry)->runtime->package_length(entry->file);
    TABLE_EACH (struct place, place, profile->places)
        if (length && strncmp(place->path, entry->file, length) == 0) place->is_installed = false;
}

// The launcher still runs its imports, so it stays the user's.
void script_callsites_find_applications(const struct profile *profile) {
    VECTOR_EACH (node, profile->nodes) {
        const struct location *location = (*node)->frame->locations.items;
        const struct node *parent = (*node)->parent;
        if (parent && is_script(location) && location->frame->key.place->is_installed &&
            is_launcher(parent) && strstr(parent->frame->locations.items->file, "bin/"))
            adopt_package(profile, location);
    }
}
