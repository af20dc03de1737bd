#include "report/model/census.h"

#include <math.h>
#include <sys/param.h>

#include "report/model/pointer_graph.h"

enum {
    FEWEST_IN_ARRAY = 8, // pointers that were seen
    FEWEST_FROM_OWNER = 3,
    SMALLEST_PEER_PART = 50, // of an array's pointers
    WORD = sizeof(void *),

    // Censuses come at eightfold rises and one may be skipped, so the last before a holder died may
    // have seen this many times fewer blocks than one after.
    EXPLAINED_BONUS = 100,
};

// Shares, as pointers for each block.
#define EXPLAINING_SHARE 0.5
#define EXPLAINING_LINKS 0.2
#define BACK_SHARE 0.2
#define WHOLE_SHARE 0.85
#define FURTHER_SHARE 0.1
#define TWICE_SHARE 1.4

// Pointers to several types, one to a slot, are what a tagged union replaces.
static uint64_t widest_peer(const struct vertex *holder, const struct edge *own) {
    uint64_t widest = 0;
    bool differs = false;
    VECTOR_EACH (entry, holder->outgoing) {
        const struct shape *peer = &(*entry)->key.target->holder.group->shape;
        if ((*entry)->in_arrays * SMALLEST_PEER_PART < holder->in_arrays ||
            peer->min_size != peer->max_size)
            continue;
        widest = MAX(widest, peer->max_size);
        differs |= *entry != own;
    }
    return differs && holder->stride <= 2 * WORD ? widest : 0;
}

// The array that owns the blocks has each once. One that refers to them may have more pointers.
static double fit_as_holder(const struct edge *edge) {
    double share = edge->in_arrays / edge->key.target->live;
    return fmin(share, 1 / share);
}

static void find_array(struct linkage *linkage, const struct vertex *target) {
    const struct edge *best = NULL;
    VECTOR_EACH (entry, target->incoming) {
        const struct edge *edge = *entry;
        if (edge->in_arrays <= 0 || edge->seen < MIN(FEWEST_IN_ARRAY, target->live)) continue;
        linkage->array_share += edge->in_arrays / target->live;
        if (!best || fit_as_holder(edge) > fit_as_holder(best)) best = edge;
    }
    if (!best) return;
    const struct vertex *holder = best->key.holder;
    const struct shape *shape = &target->holder.group->shape;
    linkage->array = holder->holder;
    linkage->best_array_share = best->in_arrays / target->live;
    if (best->data) linkage->array.data = best->data;
    linkage->array_fanout = best->in_arrays / fmax(holder->arrays, 1);
    linkage->widest_peer = shape->min_size == shape->max_size ? widest_peer(holder, best) : 0;
    linkage->stride = linkage->widest_peer ? holder->stride : best->stride;
    if (best->pairs >= FEWEST_IN_ARRAY) linkage->close_share = best->close_pairs / best->pairs;
}

static void find_owner(struct linkage *linkage, const struct vertex *target) {
    const struct edge *best = NULL;
    VECTOR_EACH (entry, target->incoming) {
        const struct edge *edge = *entry;
        if (edge->key.holder == target) {
            linkage->links = edge->links / target->live;
        } else if (edge->in_objects > 0 && edge->seen >= MIN(FEWEST_FROM_OWNER, target->live)) {
            linkage->owner_share += edge->in_objects / target->live;
            if (!best || edge->in_objects > best->in_objects) best = edge;
        }
    }
    VECTOR_EACH (edge, target->outgoing) {
        double pointers = (*edge)->in_objects + (*edge)->in_arrays;
        linkage->has_pointers |= pointers + (*edge)->links >= EXPLAINING_SHARE * target->live;
        linkage->points_back |= best && (*edge)->key.target == best->key.holder &&
                                pointers >= BACK_SHARE * best->key.holder->live;
    }
    if (best) linkage->owner = best->key.holder->holder.group;
}

// Several arrays may each hold a part of the blocks, which is not twice. The estimate for one array
// alone is rough while it is mostly empty.
static bool is_pointed_to_twice(const struct linkage *linkage, const struct group *group) {
    double best = linkage->best_array_share,
           others = linkage->array_share - best + linkage->owner_share + linkage->links;
    if (others >= FURTHER_SHARE) return best >= WHOLE_SHARE || best + others >= TWICE_SHARE;
    return best >= TWICE_SHARE && 2 * linkage->live >= (double)group->live.most;
}

// A census that came too early or late to see the pointers loses to a smaller one that saw them.
static double worth(const struct linkage *linkage) {
    bool is_explained = linkage->array_share >= EXPLAINING_SHARE ||
                        linkage->links >= EXPLAINING_LINKS ||
                        linkage->owner_share >= EXPLAINING_SHARE;
    return linkage->live * (is_explained ? EXPLAINED_BONUS : 1);
}

static void read_graph(const struct pointer_graph *graph) {
    TABLE_EACH (struct vertex, vertex, graph->vertices) {
        if (vertex->holder.kind != HOLDER_BLOCK || vertex->live < 1) continue;
        struct group *group = (struct group *)vertex->holder.group;
        struct linkage linkage = {.live = vertex->live, .close_share = -1};
        find_array(&linkage, vertex);
        find_owner(&linkage, vertex);
        if (vertex->live * EXPLAINED_BONUS >= (double)group->live.most)
            group->is_pointed_to_twice |= is_pointed_to_twice(&linkage, group);
        if (worth(&linkage) >= worth(&group->linkage)) group->linkage = linkage;
    }
}

void census_read(const struct model *model) {
    VECTOR_EACH (use, model->processes) pointer_graph_each(model, use, read_graph);
}
