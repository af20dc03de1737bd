#include "report/model/callsites.h"

#include "report/languages/libraries.h"
#include "report/model/roles.h"
#include "report/model/script_callsites.h"

// A stripped library's innermost helpers have no names, but the wrapper that called them may.
enum { MOST_UNNAMED_HELPERS = 2 };

enum { DEEPEST_ALLOCATOR = 12 }; // in frames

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

// Past a Rust program's global allocator, with all that it calls, and past the function that
// reports a pool's block, which is that pool's allocator whatever its name. Sets the last that was
// passed.
static struct stack_cursor past_allocator(const struct stack *stack, const struct location **last) {
    struct stack_cursor start = {stack->leaf, 0}, cursor = start;
    bool needs_allocator = stack->layer != 0;
    const struct location *location;
    for (unsigned depth = 0; (location = stack_cursor_next_code(&cursor)); depth++) {
        if (!needs_allocator && depth >= DEEPEST_ALLOCATOR) break;
        bool is_entry =
            location->language == LANGUAGE_RUST && libraries_is_allocator_entry(location->function);
        if ((needs_allocator || is_entry) && cursor.node) {
            start = cursor;
            *last = location;
        }
        if (!location->function || !text_has_prefix(location->function, "heapshape_pool_"))
            needs_allocator = false;
    }
    return start;
}

// The innermost frame that is neither a wrapper nor the language's own. Leaves `cursor` past it.
static const struct location *first_code(struct stack_cursor *cursor,
                                         const struct selection *selection,
                                         const struct location **callee) {
    bool has_met_wrapper = false;
    for (const struct location *location; (location = stack_cursor_next_code(cursor));
         *callee = location) {
        enum role role = role_of(location, selection);
        has_met_wrapper |= role == ROLE_WRAPPER;
        if (role != ROLE_USER && role != ROLE_DEPENDENCY) continue;
        if (location->function) return location;
        if (!has_met_wrapper && serves_a_wrapper(*cursor, location, selection)) continue;
        return is_entry_point(cursor, location, *callee) ? NULL : location;
    }
    return NULL;
}

static const struct location *first_unwrapped(const struct stack *stack,
                                              const struct selection *selection) {
    struct stack_cursor cursor = {stack->leaf, 0};
    const struct location *location = stack_cursor_next_code(&cursor);
    while (location && role_of(location, selection) == ROLE_WRAPPER)
        location = stack_cursor_next_code(&cursor);
    return location ? location : stack->leaf->frame->locations.items;
}

const struct location *callsites_next_own(struct stack_cursor *cursor,
                                          const struct selection *selection,
                                          const struct location **callee) {
    for (const struct location *location; (location = stack_cursor_next_code(cursor));
         *callee = location)
        if (role_of(location, selection) == ROLE_USER)
            return location->function || selection->own.count ? location : NULL;
    return NULL;
}

// An address in a stripped program says less than a library's named function.
static const struct location *choose(struct stack_use *use, const struct selection *selection) {
    const struct location *callee = NULL;
    struct stack_cursor cursor = past_allocator(use->stack, &callee);
    const struct location *first = first_code(&cursor, selection, &callee);
    if (!first) return first_unwrapped(use->stack, selection);
    use->via = callee;
    if (role_of(first, selection) == ROLE_USER) return first;
    callee = first;
    const struct location *own = callsites_next_own(&cursor, selection, &callee);
    if (!own) return first;
    use->via = callee;
    use->inside = first;
    use->is_in_dependency = true;
    return own;
}

struct stack_cursor callsites_cursor_past(const struct stack_use *use,
                                          const struct location *location) {
    struct stack_cursor cursor = {use->stack->leaf, 0};
    while (cursor.node && stack_cursor_next(&cursor) != location) continue;
    return cursor;
}

const struct location *callsites_named_caller(const struct stack_use *use) {
    const struct location *location = use->location;
    if (location->function || location->file) return NULL;
    struct stack_cursor cursor = callsites_cursor_past(use, location);
    while ((location = stack_cursor_next_code(&cursor)) && !location->function) continue;
    const struct place *place = location ? location->frame->key.place : NULL;
    return place && !place->is_runtime ? location : NULL;
}

void callsites_place(struct model *model, struct stack_use *use, const bool *in_focus) {
    const struct stack *stack = use->stack;
    use->is_placed = true;
    if (in_focus && !in_focus[stack->leaf->index]) return;
    const struct location *location = stack->leaf->is_in_script
                                          ? script_callsites_choose(model, use)
                                          : choose(use, model->selection);
    bool has_line = location->file && location->line;
    struct callsite *callsite =
        TABLE_GET(&model->callsite_table, struct callsite, location_where(location),
                  has_line ? location->line : 0, stack->layer);
    if (!callsite->location) {
        callsite->location = location;
        callsite->index = model->callsites.count;
        callsite->shape.min_size = UINT64_MAX;
        VECTOR_PUSH(model->callsites, callsite);
    }
    VECTOR_PUSH(callsite->stacks, use);
    use->callsite = callsite;
    use->location = location;
    model->has_own_code |= role_of(location, model->selection) == ROLE_USER;
}
