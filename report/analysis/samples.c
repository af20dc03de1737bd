#include "report/analysis/samples.h"

struct numbered_frame {
    struct table_entry entry;
    const struct frame *key;
    uint32_t position;
};

struct gatherer {
    struct samples samples;
    struct table frames;
    uint32_t *positions; // by node, to spare most look-ups
};

static uint32_t position_of(struct gatherer *gatherer, const struct node *node) {
    uint32_t *position = &gatherer->positions[node->index];
    if (*position) return *position;
    struct numbered_frame *frame = TABLE_GET(&gatherer->frames, struct numbered_frame, node->frame);
    if (!frame->position) {
        VECTOR_PUSH(gatherer->samples.frames, node->frame);
        frame->position = gatherer->samples.frames.count;
    }
    return *position = frame->position;
}

static void add_stack(struct gatherer *gatherer, const struct stack_use *use) {
    struct sample sample = {.counters = &use->counters};
    for (const struct node *node = use->stack->leaf; node; node = node->parent) sample.depth++;
    uint64_t *next = sample.frames = NEW_ARRAY(uint64_t, sample.depth);
    for (const struct node *node = use->stack->leaf; node; node = node->parent)
        *next++ = position_of(gatherer, node);
    VECTOR_PUSH(gatherer->samples.stacks, sample);
}

struct samples samples_gather(const struct model *model, const char *pool) {
    uint32_t layer = model_layer_named(model, pool) - model->layers.items;
    struct gatherer gatherer = {.positions = NEW_ARRAY(uint32_t, model->profile->nodes.count)};
    for (size_t i = 0; i < model->profile->stacks.count; i++)
        if (model->stacks[i].callsite && model->stacks[i].stack->layer == layer)
            add_stack(&gatherer, &model->stacks[i]);
    table_clear(&gatherer.frames);
    memory_free(gatherer.positions);
    return gatherer.samples;
}
