#include "report/model/pointer_graph.h"

#include <math.h>

// How many pointers make a block an array. Every field of a runtime's object is one.
enum { ARRAY_FANOUT = 4, RUNTIME_ARRAY_FANOUT = 24 };

// What one census says of one site.
struct site_state {
    uint32_t census;
    double live, searched, pointers;
    bool repeats; // some block holds several pointers to one site
};

struct builder {
    const struct model *model;
    const struct process_use *use;
    uint32_t census;
    const struct format_pointers *first, *end;
    struct site_state *sites; // by position
    struct pointer_graph graph;
};

static struct site_state *state_of(struct builder *builder, format_id site) {
    struct site_state *state = &builder->sites[site];
    if (state->census != builder->census) *state = (struct site_state){.census = builder->census};
    return state;
}

static const struct format_site *site_at(const struct builder *builder, format_id site) {
    return &builder->use->process->recording.sites.items[site - 1];
}

static struct vertex *vertex_of(struct builder *builder, const void *key, struct holder holder) {
    struct vertex *vertex = TABLE_GET(&builder->graph.vertices, struct vertex, key);
    vertex->holder = holder;
    return vertex;
}

static struct vertex *site_vertex(struct builder *builder, format_id site) {
    const struct group *group = model_group_at(builder->use, site);
    return group ? vertex_of(builder, group, (struct holder){HOLDER_BLOCK, group, NULL}) : NULL;
}

static struct vertex *holder_vertex(struct builder *builder, const struct format_pointers *record) {
    if (record->holder_kind == FORMAT_HELD_BY_STACK)
        return vertex_of(builder, NULL, (struct holder){.kind = HOLDER_STACK});
    if (record->holder_kind == FORMAT_HELD_BY_STATIC)
        return vertex_of(builder, builder->use->process->places[record->holder - 1],
                         (struct holder){.kind = HOLDER_STATIC});
    return site_vertex(builder, record->holder);
}

static void add_live(struct builder *builder, const struct format_live *live) {
    const struct format_site *site = site_at(builder, live->site);
    state_of(builder, site->is_remote ? site->subject : live->site)->live += (double)live->blocks;
    struct vertex *vertex = site_vertex(builder, live->site);
    if (vertex) vertex->live += (double)live->blocks;
}

static bool is_small(const struct format_pointers *record) {
    return record->holder_kind == FORMAT_HELD_BY_SMALL_BLOCK;
}

static double example_weight(const struct site_state *state) {
    return state->searched > 0 ? fmax(state->live / state->searched, 1) : 0;
}

static bool is_array(const struct site_state *state, const struct group *group) {
    unsigned fanout = group && group_language(group)->runtime ? RUNTIME_ARRAY_FANOUT : ARRAY_FANOUT;
    return state->repeats && state->pointers >= fanout * state->searched;
}

static void count_examples(struct builder *builder) {
    for (const struct format_pointers *record = builder->first; record < builder->end; record++) {
        if (!is_small(record)) continue;
        struct site_state *state = state_of(builder, record->holder);
        *(record->target ? &state->pointers : &state->searched) += record->seen;
        state->repeats |= record->stride != 0;
    }
    for (const struct format_pointers *record = builder->first; record < builder->end; record++) {
        struct vertex *vertex = record->target ? NULL : holder_vertex(builder, record);
        if (vertex && is_small(record))
            vertex->searched_small +=
                record->seen * example_weight(state_of(builder, record->holder));
        else if (vertex)
            vertex->wide += (double)record->estimate;
    }
}

// How many such pointers, or blocks, the program had.
static double scaled(struct builder *builder, const struct format_pointers *record,
                     const struct vertex *holder) {
    if (!is_small(record)) return (double)record->estimate;
    if (holder->searched_small <= 0) return 0;
    return record->seen * example_weight(state_of(builder, record->holder)) *
           fmax(holder->live - holder->wide, 1) / holder->searched_small;
}

static unsigned common_divisor(unsigned a, unsigned b) { return b ? common_divisor(b, a % b) : a; }

static void add_to_array(struct builder *builder, struct edge *edge,
                         const struct format_pointers *record, double pointers) {
    edge->in_arrays += pointers;
    edge->stride = common_divisor(edge->stride, record->stride);
    edge->pairs += record->pairs;
    edge->close_pairs += fmin(record->close_pairs, record->pairs);
    edge->key.holder->in_arrays += pointers;
    edge->key.holder->stride = common_divisor(edge->key.holder->stride, record->stride);
    if (record->holder_kind != FORMAT_HELD_BY_STATIC || record->seen < edge->seen_at_data) return;
    edge->data = profile_data_frame(builder->model->profile, builder->use->process, record);
    edge->seen_at_data = record->seen;
}

static void add_pointers(struct builder *builder, const struct format_pointers *record) {
    struct vertex *holder = holder_vertex(builder, record),
                  *target = site_vertex(builder, record->target);
    if (!holder) return;
    double pointers = scaled(builder, record, holder);
    bool in_array =
        !is_small(record) || is_array(state_of(builder, record->holder), holder->holder.group);
    if (!record->target && in_array) holder->arrays += pointers;
    if (!target) return;
    struct edge *edge = TABLE_GET(&builder->graph.edges, struct edge, holder, target);
    if (edge->seen <= 0) {
        VECTOR_PUSH(holder->outgoing, edge);
        VECTOR_PUSH(target->incoming, edge);
    }
    edge->seen += fmax(record->seen, 1);
    if (holder == target && is_small(record))
        edge->links += pointers;
    else if (in_array)
        add_to_array(builder, edge, record, pointers);
    else
        edge->in_objects += pointers;
}

static void clear(struct pointer_graph *graph) {
    TABLE_EACH (struct vertex, vertex, graph->vertices) {
        memory_free(vertex->incoming.items);
        memory_free(vertex->outgoing.items);
    }
    table_clear(&graph->vertices);
    table_clear(&graph->edges);
}

// Both lists are in the order of the censuses.
void pointer_graph_each(const struct model *model, const struct process_use *use,
                        pointer_graph_reader *read) {
    const struct recording *recording = &use->process->recording;
    if (!recording->lives.count) return;
    struct builder builder = {model, use, .end = recording->pointers.items};
    builder.sites = NEW_ARRAY(struct site_state, recording->sites.count + 1);
    const struct format_live *live = recording->lives.items,
                             *last_live = live + recording->lives.count;
    const struct format_pointers *last = recording->pointers.items + recording->pointers.count;
    while (live < last_live) {
        builder.census = live->census;
        for (; live < last_live && live->census == builder.census; live++) add_live(&builder, live);
        while (builder.end < last && builder.end->census < builder.census) builder.end++;
        builder.first = builder.end;
        while (builder.end < last && builder.end->census == builder.census) builder.end++;
        count_examples(&builder);
        for (const struct format_pointers *record = builder.first; record < builder.end; record++)
            add_pointers(&builder, record);
        read(&builder.graph);
        clear(&builder.graph);
    }
    memory_free(builder.sites);
}
