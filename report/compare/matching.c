#include "report/compare/matching.h"

#define SAME(trait) (1u << TRAIT_##trait)
#define SAME_FUNCTION (SAME(UNIT) | SAME(FUNCTION))
#define SAME_COUNTS (SAME(ALLOCATIONS) | SAME(BYTES))

// Comparing each with each must stay cheap.
enum { MOST_COMPARISONS = 4096 };

// Callsites that agree in a rule's traits.
struct group {
    struct table_entry entry;
    uint64_t key[TRAIT_COUNT];
    VECTOR(struct identity *) members[SIDE_COUNT];
};

// How well two members of a group fit; 0 if they are not the same callsite.
typedef double likeness(const struct identity *old, const struct identity *new);

struct rule {
    unsigned traits;
    void (*pair)(const struct group *group, likeness *measure);
    likeness *measure;
};

static bool agree(const struct identity *a, const struct identity *b, enum trait trait) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no member of a group is null
    return a->traits[trait] && a->traits[trait] == b->traits[trait];
}

static bool both_know(const struct identity *a, const struct identity *b, enum trait trait) {
    return a->traits[trait] && b->traits[trait];
}

static double always(const struct identity *old, const struct identity *new) {
    (void)old, (void)new;
    return 1;
}

static double by_neighbours(const struct identity *old, const struct identity *new) {
    return agree(old, new, TRAIT_ABOVE) + agree(old, new, TRAIT_BELOW);
}

static double if_unquoted(const struct identity *old, const struct identity *new) {
    return !both_know(old, new, TRAIT_SOURCE);
}

static double if_unnamed(const struct identity *old, const struct identity *new) {
    return !both_know(old, new, TRAIT_FUNCTION);
}

static double if_one_calls_the_other(const struct identity *old, const struct identity *new) {
    return both_know(old, new, TRAIT_FUNCTION) && (old->caller == new->traits[TRAIT_FUNCTION] ||
                                                   new->caller == old->traits[TRAIT_FUNCTION]);
}

// What a line does with its block: "nodes[i] =" in "nodes[i] = malloc(size);", or "out.append(".
static size_t subject_length(const char *source) {
    size_t length = strcspn(source, "=");
    if (!source[length]) length = strcspn(source, "(");
    if (text_has_prefix(source, "return ")) length = strlen("return");
    return source[length] ? length + 1 : 0;
}

static size_t common_start(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length]) length++;
    return length;
}

// The variable that a line assigns to, without the type before it.
static const char *assigned_name(const char *source) {
    const char *end = strstr(source, " = "), *start = end;
    if (!end) return NULL;
    while (start > source && !strchr(" *&(", start[-1])) start--;
    return text_format("%.*s", (int)(end - start), start);
}

static double as_edited_lines(const struct identity *old, const struct identity *new) {
    if (!both_know(old, new, TRAIT_SOURCE)) return 0;
    const char *a = old->callsite->location->source, *b = new->callsite->location->source;
    const char *name_a = assigned_name(a), *name_b = assigned_name(b);
    bool has_same_subject = name_a && name_b
                                ? strcmp(name_a, name_b) == 0
                                : subject_length(a) && common_start(a, b) >= subject_length(a);
    bool has_same_counts = agree(old, new, TRAIT_ALLOCATIONS) && agree(old, new, TRAIT_BYTES);
    if (!has_same_subject && !has_same_counts) return 0;
    return 2 * has_same_subject + agree(old, new, TRAIT_ALLOCATIONS) + agree(old, new, TRAIT_BYTES);
}

// Two places in one unchanged binary are two callsites, however alike.
static double fit(likeness *measure, const struct identity *old, const struct identity *new) {
    bool are_apart = agree(old, new, TRAIT_BUILD) &&
                     !old->callsite->key.line == !new->callsite->key.line &&
                     !(agree(old, new, TRAIT_UNIT) && agree(old, new, TRAIT_POSITION));
    return are_apart ? 0 : measure(old, new);
}

static void join(struct identity *old, struct identity *new) {
    old->partner = new;
    new->partner = old;
}

// First with first, second with second. For members so alike that any pairing gives the same sums.
static void as_many_as_possible(const struct group *group, likeness *measure) {
    for (size_t i = 0; i < group->members[BEFORE].count && i < group->members[AFTER].count; i++) {
        struct identity *old = group->members[BEFORE].items[i],
                        *new = group->members[AFTER].items[i];
        if (fit(measure, old, new) > 0) join(old, new);
    }
}

// The same, only if none came or went.
static void in_order(const struct group *group, likeness *measure) {
    if (group->members[BEFORE].count == group->members[AFTER].count)
        as_many_as_possible(group, measure);
}

// NULL if none fits, or if two fit equally well.
static struct identity *best_for(const struct identity *identity, enum side side,
                                 const struct group *group, likeness *measure) {
    struct identity *best = NULL;
    double highest = 0;
    VECTOR_EACH (other, group->members[!side]) {
        double score =
            side == BEFORE ? fit(measure, identity, *other) : fit(measure, *other, identity);
        if (score < highest) continue;
        best = score > highest ? *other : NULL;
        highest = score;
    }
    return best;
}

// Those that are each other's one best fit.
static void if_unique(const struct group *group, likeness *measure) {
    if (group->members[BEFORE].count * group->members[AFTER].count > MOST_COMPARISONS) return;
    VECTOR_EACH (old, group->members[BEFORE]) {
        struct identity *new = best_for(*old, BEFORE, group, measure);
        if (new &&best_for(new, AFTER, group, measure) == *old) join(*old, new);
    }
}

// The strongest evidence comes first, and each rule sees only what the earlier ones left.
static const struct rule rules[] = {
    // The binary is the same.
    {SAME(BUILD) | SAME(UNIT) | SAME(POSITION), in_order, always},
    // The line is the same. If it has twins and one came or went, behaviour tells them apart.
    {SAME_FUNCTION | SAME(SOURCE), in_order, always},
    {SAME_FUNCTION | SAME(SOURCE) | SAME_COUNTS, in_order, always},
    {SAME_FUNCTION | SAME(SOURCE) | SAME(SIZES), if_unique, always},
    {SAME_FUNCTION | SAME(SOURCE) | SAME_COUNTS, if_unique, by_neighbours},
    {SAME_FUNCTION | SAME(SOURCE) | SAME_COUNTS, as_many_as_possible, always},
    // Its function or its file has another name.
    {SAME(UNIT) | SAME(SOURCE) | SAME_COUNTS, in_order, always},
    {SAME(FUNCTION) | SAME(SOURCE) | SAME_COUNTS, in_order, always},
    // It was edited.
    {SAME_FUNCTION, if_unique, as_edited_lines},
    // There is no source to compare.
    {SAME_FUNCTION | SAME(SIZES), in_order, if_unquoted},
    {SAME_FUNCTION | SAME_COUNTS, in_order, if_unquoted},
    {SAME(MODULE) | SAME(FUNCTION) | SAME_COUNTS, in_order, if_unquoted},
    {SAME_FUNCTION | SAME(ALLOCATIONS), if_unique, if_unquoted},
    {SAME_FUNCTION | SAME(PATH), if_unique, if_unquoted},
    // It went into a helper, or came out of one.
    {SAME_COUNTS, if_unique, if_one_calls_the_other},
    // There are no names either.
    {SAME(MODULE) | SAME_COUNTS | SAME(PATH), in_order, if_unnamed},
    {SAME(MODULE) | SAME_COUNTS, as_many_as_possible, if_unnamed},
    {SAME(MODULE) | SAME(SIZES) | SAME(PATH), if_unique, if_unnamed},
};

// False if one of the traits is unknown.
static bool make_key(const struct identity *identity, unsigned traits, uint64_t *key) {
    for (enum trait trait = 0; trait < TRAIT_COUNT; trait++) {
        bool is_wanted = (traits | SAME(LAYER)) >> trait & 1;
        key[trait] = is_wanted ? identity->traits[trait] : 0;
        if (is_wanted && !key[trait]) return false;
    }
    return true;
}

static void apply(const struct rule *rule, identity_list identities[SIDE_COUNT]) {
    struct table groups = {0};
    for (enum side side = BEFORE; side < SIDE_COUNT; side++)
        VECTOR_EACH (identity, identities[side]) {
            uint64_t key[TRAIT_COUNT];
            if (identity->partner || !make_key(identity, rule->traits, key)) continue;
            struct group *group = table_get(&groups, key, sizeof key, sizeof *group);
            VECTOR_PUSH(group->members[side], identity);
        }
    TABLE_EACH (struct group, group, groups) {
        rule->pair(group, rule->measure);
        for (enum side side = BEFORE; side < SIDE_COUNT; side++)
            memory_free(group->members[side].items);
    }
    table_clear(&groups);
}

void matching_pair(identity_list identities[SIDE_COUNT]) {
    for (size_t i = 0; i < LENGTH(rules); i++) apply(&rules[i], identities);
}
