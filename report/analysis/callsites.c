#include "report/analysis/callsites.h"

#include "report/analysis/python.h"
#include "report/analysis/roles.h"

// A stripped library's innermost helpers have no names, but the wrapper that called them may.
enum { MOST_UNNAMED_HELPERS = 2 };

struct focus_match {
    struct table_entry entry;
    const struct frame *key;
    bool is_known;
    bool matches;
};

const struct location *stack_cursor_next(struct stack_cursor *cursor) {
    if (!cursor->node) return NULL;
    const struct frame *frame = cursor->node->frame;
    const struct location *location = &frame->locations.items[cursor->inlined++];
    if (cursor->inlined == frame->locations.count)
        *cursor = (struct stack_cursor){cursor->node->parent, 0};
    return location;
}

const struct location *stack_cursor_next_code(struct stack_cursor *cursor) {
    const struct location *location = stack_cursor_next(cursor);
    while (location && frame_is_gap(location->frame)) location = stack_cursor_next(cursor);
    return location;
}

static bool frame_is_in_focus(const struct frame *frame, const struct selection *selection) {
    VECTOR_EACH (location, frame->locations)
        VECTOR_EACH (pattern, selection->focus)
            if (location_matches(location, *pattern)) return true;
    return false;
}

bool *callsites_find_focus(const struct model *model) {
    if (!model->selection->focus.count) return NULL;
    bool *in_focus = NEW_ARRAY(bool, model->profile->nodes.count);
    struct table matches = {0};
    VECTOR_EACH (entry, model->profile->nodes) {
        const struct node *node = *entry;
        struct focus_match *match = TABLE_GET(&matches, struct focus_match, node->frame);
        if (!match->is_known) match->matches = frame_is_in_focus(node->frame, model->selection);
        match->is_known = true;
        in_focus[node->index] = match->matches || (node->parent && in_focus[node->parent->index]);
    }
    table_clear(&matches);
    return in_focus;
}

static bool serves_a_wrapper(struct stack_cursor callers, const struct location *helper,
                             const struct selection *selection) {
    for (unsigned i = 0; i < MOST_UNNAMED_HELPERS; i++) {
        const struct location *caller = stack_cursor_next(&callers);
        if (!caller || caller->frame->key.place != helper->frame->key.place) return false;
        if (caller->function) return role_of(caller, selection) == ROLE_WRAPPER;
    }
    return false;
}

// A stripped program's _start has no name either.
static bool is_entry_point(const struct stack_cursor *callers, const struct location *location,
                           const struct location *callee) {
    const struct place *below = callee ? callee->frame->key.place : NULL;
    return !callers->node && location->frame->key.place && below && below->is_runtime;
}

// The function that reports a pool's block is that pool's allocator, whatever its name.
static const struct location *choose(const struct stack *stack, const struct selection *selection,
                                     const struct location **via) {
    struct stack_cursor cursor = {stack->leaf, 0};
    const struct location *fallback = NULL, *callee = NULL, *location;
    bool needs_allocator = stack->layer != 0, has_met_wrapper = false;
    for (; (location = stack_cursor_next_code(&cursor)); callee = location) {
        enum role role = role_of(location, selection);
        has_met_wrapper |= role == ROLE_WRAPPER;
        if (role == ROLE_USER && !location->function) {
            if (!has_met_wrapper && serves_a_wrapper(cursor, location, selection)) continue;
            if (is_entry_point(&cursor, location, callee)) break;
        }
        if (role != ROLE_WRAPPER && !fallback) fallback = location;
        if (role == ROLE_USER && !needs_allocator) {
            *via = callee;
            return location;
        }
        if (!location->function || !text_has_prefix(location->function, "heapshape_pool_"))
            needs_allocator = false;
    }
    return fallback ? fallback : stack->leaf->frame->locations.items;
}

void callsites_place(struct model *model, struct stack_use *use, const bool *in_focus) {
    const struct stack *stack = use->stack;
    use->is_placed = true;
    if (in_focus && !in_focus[stack->leaf->index]) return;
    const struct location *location = stack->leaf->is_in_python
                                          ? python_choose(model, use)
                                          : choose(stack, model->selection, &use->via);
    bool has_line = location->file && location->line;
    struct callsite *callsite = TABLE_GET(&model->callsite_table, struct callsite,
                                          has_line ? (const void *)location->file : location->frame,
                                          has_line ? location->line : 0, stack->layer);
    if (!callsite->location) {
        callsite->location = location;
        callsite->index = model->callsites.count;
        callsite->shape.min_size = UINT64_MAX;
        VECTOR_PUSH(model->callsites, callsite);
    }
    VECTOR_PUSH(callsite->stacks, use);
    use->callsite = callsite;
}
