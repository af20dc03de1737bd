#include "report/model/sorts.h"

#include "report/languages/libraries.h"
#include "report/model/callsites.h"
#include "report/model/roles.h"

enum {
    LONGEST_TYPE = 100,
    DEEPEST_SUBALLOCATOR = 4, // in frames
    DEEPEST_COPY =
        4, // in a dependency's frames; one further down is part of other work, as of parsing
    FEWEST_ALLOCATIONS = 100, // a callsite with fewer, and with fewer bytes, makes no finding
    FEWEST_BYTES = 16 << 10,
};

struct known_clue {
    struct table_entry entry;
    const struct location *key;
    bool is_known;
    struct clue clue;
};

static const char *intern_type(struct sorter *sorter, const char *type) {
    return type ? text_intern(&sorter->types, text_clipped(text_valid(type), LONGEST_TYPE)) : NULL;
}

static struct clue clue_at(struct sorter *sorter, const struct location *location) {
    const struct language *language = location_language(location);
    if (!location->function || !language->read_frame) return (struct clue){0};
    struct known_clue *known = TABLE_GET(&sorter->clues, struct known_clue, location);
    if (!known->is_known) {
        known->clue = language->read_frame(location->function, location->type);
        known->clue.type = intern_type(sorter, known->clue.type);
        known->clue.is_copy |=
            location->is_copy || (role_of(location, sorter->selection) == ROLE_DEPENDENCY &&
                                  libraries_copies(location->function));
    }
    known->is_known = true;
    return known->clue;
}

static const char *find_suballocator(const struct stack_use *use) {
    struct stack_cursor cursor = {use->stack->leaf, 0};
    const char *callee = NULL, *text = NULL;
    const struct location *location;
    for (unsigned i = 0;
         !text && i < DEEPEST_SUBALLOCATOR && (location = stack_cursor_next(&cursor)); i++) {
        text = libraries_suballocator(location->function, callee);
        callee = location->function;
    }
    return text;
}

// A line that calls the allocator itself may spell out the type, or assign to a pointer of it.
static void read_line(struct sorter *sorter, struct sort *sort, const struct location *line,
                      uint32_t size) {
    if (!line->type || line->language == LANGUAGE_RUST) return;
    bool is_array = line->type_size && line->type_size != size;
    sort->type = intern_type(sorter, is_array ? text_format("%s[]", line->type) : line->type);
    if (!text_has_suffix(sort->type, "[]")) sort->container = CONTAINER_OBJECT;
}

static void read_script(struct sort *sort, const struct stack_use *use,
                        const struct location *line) {
    struct runtime *runtime = location_language(line)->runtime;
    const struct place *place = use->stack->leaf->frame->key.place;
    sort->is_copy = pattern_matches(&runtime->copying_lines, line->source);
    if (!place || place->record.kind != FORMAT_NATIVE ||
        !pattern_matches(&runtime->array_binaries, place->path))
        return;
    sort->container = CONTAINER_ARRAY;
    sort->type = runtime->array_type;
}

// Only the language's own frames next to the allocator name the container. Beyond another's code,
// or beyond a copy, they are those of an outer container that is copying its elements; but a
// string is built on a copy of its bytes.
struct sort sorts_of_stack(struct sorter *sorter, const struct stack_use *use,
                           const struct location *line, uint32_t size) {
    const struct counters *counters = &use->callsite->counters;
    if (counters->allocations < FEWEST_ALLOCATIONS && counters->bytes < FEWEST_BYTES)
        return (struct sort){0};
    struct sort sort = {.suballocator = find_suballocator(use)};
    if (sort.suballocator) return (struct sort){CONTAINER_SLAB, .suballocator = sort.suballocator};
    struct stack_cursor cursor = {use->stack->leaf, 0};
    struct clue best = {0};
    bool is_open = true, is_direct = true;
    unsigned steps_to_copy = 0;
    for (const struct location *location;
         (location = stack_cursor_next_code(&cursor)) && location != line;) {
        struct clue clue = clue_at(sorter, location);
        enum role role = role_of(location, sorter->selection);
        bool may_decide = is_open && (!sort.is_copy || clue.container == CONTAINER_TEXT);
        if (may_decide && clue.strength > best.strength) best = clue;
        sort.is_copy |= clue.is_copy;
        is_open &= role >= ROLE_LIBRARY || !best.strength;
        steps_to_copy = clue.is_copy ? 0 : steps_to_copy + (role == ROLE_DEPENDENCY);
        is_direct &= role == ROLE_WRAPPER || role == ROLE_USER;
    }
    sort.is_copy &= steps_to_copy <= DEEPEST_COPY;
    sort.container = best.container;
    sort.type = best.type;
    if (location_language(line)->runtime)
        read_script(&sort, use, line);
    else if (is_direct && !best.strength)
        read_line(sorter, &sort, line, size);
    return sort;
}

void sorts_name(struct sorter *sorter, struct sort *sort, const struct location *line,
                const char *type, bool has_dictionary) {
    const struct runtime *runtime = location_language(line)->runtime;
    sort->type = intern_type(sorter, type);
    sort->container = runtime ? runtime->container_of(type) : CONTAINER_OBJECT;
    sort->has_dictionary = has_dictionary;
    sort->is_runtime_object = true;
}
