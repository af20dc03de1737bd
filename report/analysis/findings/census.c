#include "report/analysis/findings/census.h"

#include <math.h>
#include <sys/param.h>

#include "report/analysis/findings/pointer_graph.h"
#include "report/analysis/findings/python_objects.h"
#include "report/analysis/shape.h"

enum { FEWEST_IN_ARRAY = 8, FEWEST_FROM_OWNER = 3, WORD = sizeof(void *) };

static void raise_most_live(struct callsite *callsite, double blocks) {
    uint64_t count = (uint64_t)fmin(fmax(round(blocks), 0), (double)callsite->counters.allocations);
    callsite->most_live = MAX(callsite->most_live, count);
}

// Maxima of different stacks came at different times, so only moments are summed: the peak, the
// end, and each census.
static void count_live_together(const struct model *model, const struct process_use *use) {
    struct moment {
        double at_peak, at_end;
    } *sums = NEW_ARRAY(struct moment, model->callsites.count);
    const struct recording *recording = &use->process->recording;
    for (size_t i = 0; i < recording->sites.count; i++) {
        const struct site_use *site = &use->sites[i];
        const struct format_site *record = &recording->sites.items[i];
        if (!site->stack) continue;
        struct callsite *callsite = site->stack->callsite;
        struct moment *sum = &sums[callsite->index];
        sum->at_end += (double)site->live_blocks;
        if (record->bytes && (record->footprint || site->peak_bytes == record->bytes))
            sum->at_peak +=
                (double)site->peak_bytes / (double)record->bytes * (double)record->allocations;
        raise_most_live(callsite, fmax(sum->at_peak, sum->at_end));
        if (!site->has_remote_frees) raise_most_live(callsite, record->most_live);
    }
    memory_free(sums);
}

static bool has_one_size(const struct callsite *callsite) {
    return callsite->shape.min_size == callsite->shape.max_size;
}

// Pointers to several types, one to a slot, are what a tagged union replaces.
static uint64_t widest_peer(const struct vertex *holder, const struct edge *own) {
    uint64_t widest = 0;
    bool differs = false;
    VECTOR_EACH (entry, holder->outgoing) {
        const struct callsite *peer = (*entry)->key.target->holder.callsite;
        if ((*entry)->in_arrays * 50 < holder->in_arrays || !has_one_size(peer)) continue;
        widest = MAX(widest, peer->shape.max_size);
        differs |= *entry != own;
    }
    return differs && holder->stride <= 2 * WORD ? widest : 0;
}

static void sight_array(struct sighting *sighting, const struct vertex *target) {
    const struct edge *best = NULL;
    VECTOR_EACH (entry, target->incoming) {
        const struct edge *edge = *entry;
        if (edge->in_arrays <= 0 || edge->seen < MIN(FEWEST_IN_ARRAY, target->live)) continue;
        sighting->array_share += edge->in_arrays / target->live;
        if (!best || edge->in_arrays > best->in_arrays) best = edge;
    }
    if (!best) return;
    const struct vertex *holder = best->key.holder;
    sighting->array = holder->holder;
    sighting->best_array_share = best->in_arrays / target->live;
    if (best->data) sighting->array.data = best->data;
    sighting->array_fanout = best->in_arrays / fmax(holder->arrays, 1);
    sighting->widest_peer = has_one_size(target->holder.callsite) ? widest_peer(holder, best) : 0;
    sighting->stride = sighting->widest_peer ? holder->stride : best->stride;
    if (best->pairs >= FEWEST_IN_ARRAY) sighting->close_share = best->close_pairs / best->pairs;
}

static void sight_owner(struct sighting *sighting, const struct vertex *target) {
    const struct edge *best = NULL;
    VECTOR_EACH (entry, target->incoming) {
        const struct edge *edge = *entry;
        if (edge->key.holder == target) {
            sighting->links = edge->links / target->live;
            sighting->inner_share = fmin(edge->in_objects / target->live, 0.9);
            sighting->inner_size = edge->in_objects > 0 ? edge->inner_bytes / edge->in_objects : 0;
        } else if (edge->in_objects > 0 && edge->seen >= MIN(FEWEST_FROM_OWNER, target->live)) {
            sighting->owner_share += edge->in_objects / target->live;
            if (!best || edge->in_objects > best->in_objects) best = edge;
        }
    }
    if (!best) return;
    sighting->owner = best->key.holder->holder.callsite;
    sighting->owner_share /= 1 - sighting->inner_share; // of those that others can own
    VECTOR_EACH (edge, target->outgoing)
        sighting->points_back |=
            (*edge)->key.target == best->key.holder &&
            (*edge)->in_objects + (*edge)->in_arrays >= 0.2 * best->key.holder->live;
}

// A census that came too early or late to see the pointers loses to a smaller one that saw them.
static double worth(const struct sighting *sighting) {
    bool is_explained = sighting->array_share + sighting->inner_share >= 0.5 ||
                        sighting->links >= 0.2 || sighting->owner_share >= 0.5;
    return sighting->live * (is_explained ? 8 : 1);
}

static void read_graph(const struct pointer_graph *graph, void *context) {
    struct sighting *sightings = context;
    TABLE_EACH (struct vertex, vertex, graph->vertices) {
        if (vertex->holder.kind != HOLDER_BLOCK || vertex->live < 1) continue;
        struct callsite *callsite = (struct callsite *)vertex->holder.callsite;
        raise_most_live(callsite, vertex->live);
        struct sighting sighting = {.live = vertex->live, .close_share = -1, .mix = vertex->mix};
        sight_array(&sighting, vertex);
        sight_owner(&sighting, vertex);
        python_objects_settle(&sighting);
        if (worth(&sighting) < worth(&sightings[callsite->index])) continue;
        sightings[callsite->index] = sighting;
        callsite->mix = vertex->mix;
    }
}

struct sighting *census_read(struct model *model) {
    struct sighting *sightings = NEW_ARRAY(struct sighting, model->callsites.count);
    VECTOR_EACH (use, model->processes) {
        count_live_together(model, use);
        pointer_graph_each(model, use, read_graph, sightings);
    }
    return sightings;
}
