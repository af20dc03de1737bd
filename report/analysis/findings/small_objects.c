#include "report/analysis/findings/small_objects.h"

#include <math.h>

#include "report/analysis/findings/census.h"
#include "report/analysis/findings/footprint.h"
#include "report/analysis/shape.h"

enum { FEWEST_FOR_NOTE = 2500, FEWEST_FOR_WARNING = 8000, LONGEST_CHAIN = 6 };

// A block with fewer pointers than this is an object with fields, not a row of an array.
enum { SHORTEST_ROW = 16 };

// Headers, rounding and one pointer must take this share of a block's footprint.
#define LEAST_WASTE 0.03

struct candidate {
    const struct callsite *callsite;
    const struct sighting *sighting;
    enum finding_kind kind;
    struct candidate *part_of; // the objects that own these
    struct finding *finding;
    bool holds_a_finding;
};

static bool is_many_and_small(const struct callsite *callsite) {
    const struct shape *shape = &callsite->shape;
    double waste = shape_mean_small_overhead(shape) + sizeof(void *);
    return callsite->most_live >= FEWEST_FOR_NOTE &&
           shape->small_blocks >= 0.9 * (double)callsite->counters.allocations &&
           waste >= LEAST_WASTE * (waste + shape_mean_small_size(shape));
}

// A hash table's buckets point to many nodes, but not to all.
static enum finding_kind classify(const struct sighting *sighting) {
    double held = sighting->array_share / (1 - sighting->inner_share);
    bool is_held = sighting->array.kind != HOLDER_NONE && held >= 0.5;
    bool holds_all = is_held && sighting->best_array_share / (1 - sighting->inner_share) >= 0.93;
    if (sighting->links >= 0.15 && !holds_all) return FINDING_LINKED_NODES;
    return is_held ? FINDING_BOXED_ARRAY : FINDING_SMALL_OBJECTS;
}

static struct candidate *head_of(struct candidate *candidate, unsigned *depth) {
    for (*depth = 0; candidate->part_of; ++*depth) candidate = candidate->part_of;
    return candidate;
}

static const struct callsite *owner_of(const struct candidate *candidate) {
    const struct sighting *sighting = candidate->sighting;
    if (candidate->kind == FINDING_BOXED_ARRAY)
        return sighting->array_fanout < SHORTEST_ROW ? sighting->array.callsite : NULL;
    return candidate->kind == FINDING_SMALL_OBJECTS && sighting->owner_share >= 0.4
               ? sighting->owner
               : NULL;
}

// Blocks that own each other in a ring are linked nodes, and one of them heads the chain.
static void attach_to_owner(struct candidate *candidate, struct candidate *candidates) {
    const struct callsite *callsite = owner_of(candidate);
    if (!callsite || callsite == candidate->callsite) return;
    struct candidate *owner = &candidates[callsite->index];
    unsigned depth = 0;
    bool is_ring =
        owner->callsite ? head_of(owner, &depth) == candidate : candidate->sighting->points_back;
    if (is_ring)
        candidate->kind = FINDING_LINKED_NODES;
    else if (owner->callsite && depth < LONGEST_CHAIN)
        candidate->part_of = owner;
}

static struct holder holder_of(const struct sighting *sighting) {
    if (sighting->array_share >= 0.5) return sighting->array;
    bool is_owned = sighting->owner && sighting->owner_share >= 0.5;
    return (struct holder){is_owned ? HOLDER_BLOCK : HOLDER_NONE, is_owned ? sighting->owner : NULL,
                           NULL};
}

static bool is_in_chain(const struct finding *finding, const struct callsite *callsite) {
    VECTOR_EACH (outer, finding->objects->outer_holders)
        if (outer->callsite == callsite) return true;
    return callsite == finding->callsite || callsite == finding->objects->holder.callsite;
}

// Rows of pointers that are themselves held in an array.
static void follow_holders(struct finding *finding, struct candidate *candidates,
                           const struct sighting *sightings) {
    struct object_evidence *objects = finding->objects;
    for (struct holder holder = objects->holder; holder.callsite &&
                                                 holder.callsite != finding->callsite &&
                                                 sightings[holder.callsite->index].live > 1 &&
                                                 objects->outer_holders.count < LONGEST_CHAIN;) {
        candidates[holder.callsite->index].holds_a_finding = true;
        holder = holder_of(&sightings[holder.callsite->index]);
        if (holder.kind == HOLDER_NONE ||
            (holder.callsite && is_in_chain(finding, holder.callsite)))
            break;
        VECTOR_PUSH(objects->outer_holders, holder);
    }
}

static struct finding *begin_finding(const struct candidate *candidate) {
    struct finding *finding = NEW(struct finding);
    *finding = (struct finding){candidate->kind, .callsite = candidate->callsite};
    struct object_evidence *objects = finding->objects = NEW(struct object_evidence);
    const struct sighting *sighting = candidate->sighting;
    objects->close_share = -1;
    objects->links = sighting->links;
    if (candidate->kind != FINDING_BOXED_ARRAY) return finding;
    objects->holder = sighting->array;
    objects->stride = sighting->stride;
    objects->close_share = sighting->close_share;
    return finding;
}

static void judge(struct finding *finding, const struct counters *totals) {
    finding->is_warning = finding->saving_allocations >= FEWEST_FOR_WARNING &&
                          (50 * finding->saving_bytes >= totals->peak_bytes ||
                           20 * finding->saving_allocations >= totals->allocations);
}

static void nest(struct candidate *candidate) {
    unsigned depth;
    struct candidate *head = head_of(candidate, &depth);
    const struct callsite *callsite = candidate->callsite;
    uint64_t mean_size = (uint64_t)round(shape_mean_small_size(&callsite->shape));
    VECTOR_PUSH(head->finding->objects->nested,
                (struct nested_objects){callsite, callsite->most_live, mean_size, depth});
}

void small_objects_find(struct model *model) {
    const struct sighting *sightings = census_read(model);
    struct candidate *candidates = NEW_ARRAY(struct candidate, model->callsites.count);
    VECTOR(struct candidate *) found = {0};
    VECTOR_EACH (entry, model->callsites) {
        const struct sighting *sighting = &sightings[(*entry)->index];
        if (!is_many_and_small(*entry)) continue;
        candidates[(*entry)->index] =
            (struct candidate){*entry, sighting, .kind = classify(sighting)};
        VECTOR_PUSH(found, &candidates[(*entry)->index]);
    }
    VECTOR_EACH (candidate, found) attach_to_owner(*candidate, candidates);
    VECTOR_EACH (candidate, found)
        if (!(*candidate)->part_of) (*candidate)->finding = begin_finding(*candidate);
    VECTOR_EACH (candidate, found) {
        if ((*candidate)->part_of)
            nest(*candidate);
        else
            follow_holders((*candidate)->finding, candidates, sightings);
    }
    VECTOR_EACH (entry, found) {
        struct finding *finding = (*entry)->finding;
        if (!finding || ((*entry)->holds_a_finding && finding->kind != FINDING_LINKED_NODES &&
                         !finding->objects->nested.count))
            continue;
        footprint_estimate(finding, (*entry)->sighting);
        judge(finding, finding_totals(model, finding->callsite));
        VECTOR_PUSH(model->findings, finding);
    }
    memory_free(candidates);
}
