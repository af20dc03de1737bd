#include "report/views/samples.h"

struct numbered_frame {
    struct table_entry entry;
    const struct frame *key;
    uint32_t position;
};

// What a walk needs of a node. Nodes themselves lie too far apart in memory.
struct link {
    uint32_t parent; // its index, unless `depth` is 1
    uint32_t depth;
    uint32_t position; // of the frame; 0 if no sample passes through
};

static struct link *link_nodes(const struct profile *profile) {
    struct link *links = NEW_ARRAY(struct link, profile->nodes.count);
    for (size_t i = 0; i < profile->nodes.count; i++) {
        const struct node *parent = profile->nodes.items[i]->parent;
        links[i].parent = parent ? parent->index : 0;
        links[i].depth = 1 + (parent ? links[parent->index].depth : 0);
    }
    return links;
}

static uint32_t position_of(struct samples *samples, struct table *numbered,
                            const struct frame *frame) {
    struct numbered_frame *entry = TABLE_GET(numbered, struct numbered_frame, frame);
    if (!entry->position) {
        VECTOR_PUSH(samples->frames, frame);
        entry->position = samples->frames.count;
    }
    return entry->position;
}

struct samples samples_gather(const struct model *model, const char *pool) {
    const struct profile *profile = model->profile;
    uint32_t layer = model_layer_named(model, pool) - model->layers.items;
    struct link *links = link_nodes(profile);
    struct samples samples = {0};
    struct table numbered = {0};
    for (const struct stack_use *use = model->stacks; use < model->stacks + profile->stacks.count;
         use++) {
        if (!use->callsite || use->stack->layer != layer) continue;
        uint32_t node = use->stack->leaf->index, depth = links[node].depth;
        uint64_t *frames = NEW_ARRAY(uint64_t, depth);
        for (size_t i = 0; i < depth; i++, node = links[node].parent) {
            if (!links[node].position)
                links[node].position =
                    position_of(&samples, &numbered, profile->nodes.items[node]->frame);
            frames[i] = links[node].position;
        }
        VECTOR_PUSH(samples.stacks, (struct sample){&use->counters, frames, depth});
    }
    table_clear(&numbered);
    memory_free(links);
    return samples;
}
