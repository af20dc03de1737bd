#include "report/findings/objects.h"

#include "report/findings/lines.h"
#include "report/model/shape.h"

enum { FEWEST_FOR_NOTE = 2500, LONGEST_CHAIN = 6 };

// A block with fewer pointers than this is an object with fields, not a row of an array.
enum { SHORTEST_ROW = 16 };

#define LEAST_SMALL_SHARE 0.9 // of a group's blocks

// Headers, rounding and one pointer must take this share of a block's footprint.
#define LEAST_WASTE 0.03

// Pointers for each block. A hash table's buckets point to many nodes, but not to all.
#define HELD_SHARE 0.5
#define ALL_HELD_SHARE 0.93
#define OWNED_SHARE 0.4
#define LEAST_LINKS 0.15

struct candidate {
    const struct group *group; // NULL if its blocks are not many and small
    enum structure structure;
    struct candidate *part_of; // the objects that own these
    struct finding *finding;
    bool holds_a_finding;
};

// A chunk holds many elements, and is what the advice would lead to.
static bool is_many_and_small(const struct group *group) {
    const struct shape *shape = &group->shape;
    double waste = shape_mean_small_overhead(shape) + sizeof(void *);
    return group->live.most >= FEWEST_FOR_NOTE && group->sort.container < CONTAINER_CHUNK &&
           !group_is_loading(group) &&
           shape->small_blocks >= LEAST_SMALL_SHARE * (double)group->allocations &&
           waste >= LEAST_WASTE * (waste + shape_mean_small_size(shape));
}

static enum structure classify(const struct group *group) {
    const struct linkage *linkage = &group->linkage;
    if (group->sort.container >= CONTAINER_LIST_NODE) return STRUCTURE_LINKED;
    bool is_held = linkage->array.kind != HOLDER_NONE && linkage->array_share >= HELD_SHARE;
    // Free lists and spare room hold stale links, so a few count for nothing beside an owner.
    bool is_owned =
        linkage->owner_share >= HELD_SHARE && linkage->owner_share >= 2 * linkage->links;
    if (linkage->links >= LEAST_LINKS && linkage->best_array_share < ALL_HELD_SHARE && !is_owned)
        return STRUCTURE_LINKED;
    return is_held ? STRUCTURE_HELD : STRUCTURE_LOOSE;
}

static struct candidate *head_of(struct candidate *candidate, unsigned *depth) {
    for (*depth = 0; candidate->part_of; ++*depth) candidate = candidate->part_of;
    return candidate;
}

static const struct group *owner_of(const struct candidate *candidate) {
    const struct linkage *linkage = &candidate->group->linkage;
    if (candidate->structure == STRUCTURE_HELD)
        return linkage->array_fanout < SHORTEST_ROW ? linkage->array.group : NULL;
    return candidate->structure == STRUCTURE_LOOSE && linkage->owner_share >= OWNED_SHARE
               ? linkage->owner
               : NULL;
}

// Blocks that own each other in a ring are linked nodes, and one of them heads the chain.
static void attach_to_owner(struct candidate *candidate, struct candidate *candidates) {
    const struct group *group = owner_of(candidate);
    if (!group || group == candidate->group) return;
    struct candidate *owner = &candidates[group->index];
    unsigned depth = 0;
    bool is_ring =
        owner->group ? head_of(owner, &depth) == candidate : candidate->group->linkage.points_back;
    if (is_ring)
        candidate->structure = STRUCTURE_LINKED;
    else if (owner->group && depth < LONGEST_CHAIN)
        candidate->part_of = owner;
}

static struct holder holder_of(const struct linkage *linkage) {
    if (linkage->array_share >= HELD_SHARE) return linkage->array;
    if (!linkage->owner || linkage->owner_share < HELD_SHARE) return (struct holder){0};
    return (struct holder){HOLDER_BLOCK, linkage->owner, NULL};
}

static bool is_in_chain(const struct finding *finding, const struct group *group) {
    VECTOR_EACH (outer, finding->layout->outer_holders)
        if (outer->group == group) return true;
    return group == finding->group || group == finding->layout->holder.group;
}

// Rows of pointers that are themselves held in an array.
static void follow_holders(struct finding *finding, struct candidate *candidates) {
    struct object_layout *layout = finding->layout;
    struct holder holder = layout->holder;
    while (holder.group && holder.group != finding->group && holder.group->linkage.live > 1 &&
           layout->outer_holders.count < LONGEST_CHAIN) {
        candidates[holder.group->index].holds_a_finding = true;
        holder = holder_of(&holder.group->linkage);
        if (holder.kind == HOLDER_NONE || (holder.group && is_in_chain(finding, holder.group)))
            break;
        VECTOR_PUSH(layout->outer_holders, holder);
    }
}

static struct finding *begin_finding(const struct candidate *candidate,
                                     const struct finding_kind *kind) {
    const struct group *group = candidate->group;
    struct finding *finding = finding_new(kind, group);
    finding->blocks = group->live.most;
    finding->max_size = group->shape.max_small_size;
    struct object_layout *layout = finding->layout = NEW(struct object_layout);
    layout->close_share = -1;
    layout->links = group->linkage.links;
    if (candidate->structure != STRUCTURE_HELD) return finding;
    layout->holder = group->linkage.array;
    layout->stride = group->linkage.stride;
    layout->close_share = group->linkage.close_share;
    return finding;
}

static void place_in_chain(struct candidate *candidate, struct candidate *candidates) {
    unsigned depth;
    struct candidate *head = head_of(candidate, &depth);
    if (depth)
        VECTOR_PUSH(head->finding->layout->nested,
                    (struct nested_objects){candidate->group, depth});
    else
        follow_holders(candidate->finding, candidates);
}

// The last of a ring to be attached becomes its head.
static int lightest_first(const void *left, const void *right) {
    const struct group *a = (*(struct candidate *const *)left)->group,
                       *b = (*(struct candidate *const *)right)->group;
    int order = COMPARE(lines_held_bytes(a), lines_held_bytes(b));
    return order ? order : COMPARE(a->index, b->index);
}

uint64_t objects_count(const struct finding *finding) {
    uint64_t blocks = finding->blocks;
    VECTOR_EACH (nested, finding->layout->nested) blocks += nested->group->live.most;
    return blocks;
}

bool objects_form_a_graph(const struct finding *finding) {
    VECTOR_EACH (nested, finding->layout->nested) {
        const struct group *group = nested->group;
        if (group->linkage.links >= LEAST_LINKS || group->is_pointed_to_twice ||
            group->linkage.points_back || group == finding->group->linkage.owner)
            return true;
    }
    return false;
}

finding_list objects_collect(const struct model *model, enum structure structure,
                             const struct finding_kind *kind) {
    struct candidate *candidates = NEW_ARRAY(struct candidate, model->groups.count);
    VECTOR(struct candidate *) found = {0};
    VECTOR_EACH (group, model->groups) {
        if (!is_many_and_small(*group)) continue;
        candidates[(*group)->index] = (struct candidate){*group, .structure = classify(*group)};
        VECTOR_PUSH(found, &candidates[(*group)->index]);
    }
    VECTOR_SORT(found, lightest_first);
    VECTOR_EACH (candidate, found) attach_to_owner(*candidate, candidates);
    VECTOR_EACH (candidate, found)
        if (!(*candidate)->part_of) (*candidate)->finding = begin_finding(*candidate, kind);
    VECTOR_EACH (candidate, found) place_in_chain(*candidate, candidates);
    finding_list findings = {0};
    VECTOR_EACH (entry, found) {
        const struct candidate *candidate = *entry;
        if (!candidate->finding || candidate->structure != structure) continue;
        bool is_told_already = candidate->holds_a_finding && structure != STRUCTURE_LINKED &&
                               !candidate->finding->layout->nested.count;
        if (!is_told_already) VECTOR_PUSH(findings, candidate->finding);
    }
    memory_free(candidates);
    return findings;
}
