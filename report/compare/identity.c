#include "report/compare/identity.h"

#include "report/model/callsites.h"
#include "report/symbols/demangle.h"

// A path's last components, with the files on each side that end in them.
struct path_ending {
    struct table_entry entry;
    uint64_t key;
    size_t counts[SIDE_COUNT];
};

struct source_file {
    struct table_entry entry;
    const char *key;
    uint64_t unit;
};

struct describer {
    const struct model *const *models;
    struct table words;
    struct table files[SIDE_COUNT];
    struct table modules[SIDE_COUNT], builds[SIDE_COUNT];
};

static uint64_t word_for(struct describer *describer, const char *text) {
    return (uintptr_t)text_intern(&describer->words, text);
}

static bool holds(const struct table *texts, const char *text) {
    return table_find(texts, text, strlen(text) + 1) != NULL;
}

// Files that only call count too: they show that a namesake elsewhere is another file.
static void gather_files(struct describer *describer, enum side side) {
    TABLE_EACH (struct frame, frame, describer->models[side]->profile->frames)
        VECTOR_EACH (location, frame->locations)
            if (location->file)
                TABLE_GET(&describer->files[side], struct source_file, location->file);
}

// NULL if the path has fewer components. The root of an absolute path counts as one.
static const char *last_components(const char *path, size_t count) {
    for (const char *at = path + strlen(path); at > path; at--)
        if (at[-1] == '/' && --count == 0) return at;
    return count == 1 ? path : NULL;
}

// Names each unnamed file by its last `count` components, if just one on each side ends in them.
static void pair_files_by_ending(struct describer *describer, size_t count) {
    struct table endings = {0};
    for (int is_naming = 0; is_naming <= 1; is_naming++)
        for (enum side side = BEFORE; side < SIDE_COUNT; side++)
            TABLE_EACH (struct source_file, file, describer->files[side]) {
                const char *tail = file->unit ? NULL : last_components(file->key, count);
                if (!tail) continue;
                struct path_ending *ending =
                    TABLE_GET(&endings, struct path_ending, word_for(describer, tail));
                if (!is_naming)
                    ending->counts[side]++;
                else if (ending->counts[BEFORE] == 1 && ending->counts[AFTER] == 1)
                    file->unit = ending->key;
            }
    table_clear(&endings);
}

static void pair_files(struct describer *describer) {
    size_t longest = 0;
    for (enum side side = BEFORE; side < SIDE_COUNT; side++) {
        gather_files(describer, side);
        TABLE_EACH (struct source_file, file, describer->files[side])
            while (last_components(file->key, longest + 1)) longest++;
    }
    for (size_t count = longest; count > 0; count--) pair_files_by_ending(describer, count);
}

static const char *module_name(const struct place *place) {
    const char *suffix = strstr(place->name, ".so.");
    return suffix ? text_format("%.*s.so", (int)(suffix - place->name), place->name) : place->name;
}

static void gather_places(struct describer *describer, enum side side) {
    TABLE_EACH (struct place, place, describer->models[side]->profile->places) {
        text_intern(&describer->modules[side], module_name(place));
        if (place->record.kind == FORMAT_NATIVE) text_intern(&describer->builds[side], place->key);
    }
}

// People keep two builds as program-old and program-new.
static uint64_t module_of(struct describer *describer, enum side side, const struct place *place) {
    if (!place) return word_for(describer, "[none]");
    const char *name = module_name(place);
    bool is_renamed = !strstr(name, ".so") && !holds(&describer->modules[!side], name);
    return word_for(describer, is_renamed ? "[program]" : name);
}

static uint64_t function_of(struct describer *describer, const struct location *location) {
    if (!location || !location->function) return 0;
    return word_for(describer, demangle_shorten(location->function));
}

static uint64_t source_of(struct describer *describer, const char *source) {
    if (!source) return 0;
    char *dense = text_format("%s", source), *end = dense;
    for (; *source; source++)
        if (*source != ' ') *end++ = *source;
    *end = '\0';
    uint64_t word = word_for(describer, dense);
    memory_free(dense);
    return word;
}

static uint64_t mix(uint64_t a, uint64_t b) { return ((a * 0x9e3779b97f4a7c15) ^ b) << 1 | 1; }

static void describe_stack(struct describer *describer, struct identity *identity) {
    const struct callsite *callsite = identity->callsite;
    struct stack_cursor cursor = {callsite->stacks.items[0]->stack->leaf, 0};
    const struct location *callee = NULL;
    uint64_t depth = 0;
    for (const struct location *location; (location = stack_cursor_next(&cursor)); depth++) {
        if (callee == callsite->location) identity->caller = function_of(describer, location);
        callee = location;
    }
    identity->traits[TRAIT_PATH] = mix(depth, function_of(describer, callsite->via));
}

static struct identity describe(struct describer *describer, enum side side,
                                const struct callsite *callsite) {
    const struct location *location = callsite->location;
    const struct place *place = location->frame->key.place;
    const char *pool = describer->models[side]->layers.items[callsite->key.layer].name;
    struct identity identity = {.callsite = callsite};
    uint64_t *traits = identity.traits;
    traits[TRAIT_LAYER] = pool ? word_for(describer, pool) : 1;
    if (place && holds(&describer->builds[!side], place->key))
        traits[TRAIT_BUILD] = word_for(describer, place->key);
    traits[TRAIT_UNIT] = traits[TRAIT_MODULE] = module_of(describer, side, place);
    if (callsite->key.line) {
        const struct source_file *file =
            TABLE_FIND(&describer->files[side], struct source_file, location->file);
        traits[TRAIT_UNIT] = file->unit ? file->unit : (uintptr_t)file;
    }
    traits[TRAIT_FUNCTION] = function_of(describer, location);
    traits[TRAIT_POSITION] = callsite->key.line ? callsite->key.line : location->frame->key.offset;
    traits[TRAIT_SOURCE] = source_of(describer, location->source);
    traits[TRAIT_ALLOCATIONS] = callsite->counters.allocations;
    traits[TRAIT_BYTES] = callsite->counters.bytes + 1;
    traits[TRAIT_SIZES] = mix(callsite->shape.min_size, callsite->shape.max_size);
    describe_stack(describer, &identity);
    return identity;
}

static int by_unit_and_position(const void *left, const void *right) {
    const uint64_t *a = ((const struct identity *)left)->traits,
                   *b = ((const struct identity *)right)->traits;
    int order = COMPARE(a[TRAIT_UNIT], b[TRAIT_UNIT]);
    return order ? order : COMPARE(a[TRAIT_POSITION], b[TRAIT_POSITION]);
}

static void describe_neighbours(identity_list identities) {
    for (size_t i = 1; i < identities.count; i++) {
        uint64_t *above = identities.items[i - 1].traits, *below = identities.items[i].traits;
        if (above[TRAIT_UNIT] != below[TRAIT_UNIT] ||
            above[TRAIT_FUNCTION] != below[TRAIT_FUNCTION])
            continue;
        above[TRAIT_BELOW] = below[TRAIT_SOURCE];
        below[TRAIT_ABOVE] = above[TRAIT_SOURCE];
    }
}

void identities_describe(const struct model *const models[SIDE_COUNT],
                         identity_list identities[SIDE_COUNT]) {
    struct describer describer = {.models = models};
    pair_files(&describer);
    for (enum side side = BEFORE; side < SIDE_COUNT; side++) gather_places(&describer, side);
    for (enum side side = BEFORE; side < SIDE_COUNT; side++) {
        VECTOR_EACH (callsite, models[side]->callsites)
            VECTOR_PUSH(identities[side], describe(&describer, side, *callsite));
        VECTOR_SORT(identities[side], by_unit_and_position);
        describe_neighbours(identities[side]);
    }
}
