#include "report/views/call_paths.h"

#include "report/model/callsites.h"

struct known_function {
    struct table_entry entry;
    struct {
        const char *name;
        const void *home;
    } key;
    uint32_t position; // in paths.functions, from 1
};

// Static functions share names, and code with no name can be told apart only by its address.
static const void *home_of(const struct location *location) {
    if (!location->function) return location->frame;
    return location->file ? (const void *)location->file : location->frame->key.place;
}

static uint32_t function_of(struct call_paths *paths, struct table *known,
                            const struct location *location) {
    struct known_function *function =
        TABLE_GET(known, struct known_function, location->function, home_of(location));
    if (!function->position) {
        VECTOR_PUSH(paths->functions, location);
        function->position = paths->functions.count;
    }
    return function->position - 1;
}

struct call_paths call_paths_build(const struct profile *profile) {
    struct call_paths paths = {.node_steps = NEW_ARRAY(uint32_t, profile->nodes.count)};
    struct table known = {0};
    VECTOR_PUSH(paths.steps, (struct call_step){0});
    VECTOR_EACH (entry, profile->nodes) {
        const struct node *node = *entry;
        uint32_t step = node->parent ? paths.node_steps[node->parent->index] : 0;
        for (size_t i = node->frame->locations.count; i-- > 0; step = paths.steps.count - 1) {
            uint32_t function = function_of(&paths, &known, &node->frame->locations.items[i]);
            VECTOR_PUSH(paths.steps, (struct call_step){step, function});
        }
        paths.node_steps[node->index] = step;
    }
    table_clear(&known);
    return paths;
}

static bool is_at(const struct location *location, const struct callsite *callsite) {
    if (!callsite->key.line) return location == callsite->location;
    return location->file == callsite->key.where && location->line == callsite->key.line;
}

size_t call_paths_callsite_depth(const struct stack_use *use) {
    struct stack_cursor cursor = {use->stack->leaf, 0};
    size_t depth = 0;
    for (const struct location *location; (location = stack_cursor_next(&cursor)); depth++)
        if (is_at(location, use->callsite)) return depth;
    return 0;
}

void call_paths_append(const struct call_paths *paths, const struct stack *stack,
                       function_list *list) {
    for (uint32_t step = paths->node_steps[stack->leaf->index]; step;
         step = paths->steps.items[step].caller)
        VECTOR_PUSH(*list, paths->steps.items[step].function);
}
