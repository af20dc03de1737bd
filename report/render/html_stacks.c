#include "report/render/html_stacks.h"

#include <zlib.h>

// Higher levels take several times as long, and gain little.
enum { DEFLATE_LEVEL = 4 };

typedef VECTOR(uint32_t) number_list;

static void put_number(struct html_stacks *stacks, uint64_t number) {
    for (; number >= 0x80; number >>= 7) VECTOR_PUSH(stacks->bytes, (uint8_t)(number | 0x80));
    VECTOR_PUSH(stacks->bytes, (uint8_t)number);
    stacks->number_count++;
}

// What --process and --focus leave out must not lend its names to the page.
static bool *find_used_nodes(const struct model *model) {
    bool *is_used = NEW_ARRAY(bool, model->profile->nodes.count);
    VECTOR_EACH (callsite, model->callsites)
        VECTOR_EACH (use, (*callsite)->stacks)
            for (const struct node *node = (*use)->stack->leaf; node && !is_used[node->index];
                 node = node->parent)
                is_used[node->index] = true;
    return is_used;
}

struct html_stacks html_stacks_new(const struct model *model, struct html_frames *frames) {
    struct html_stacks stacks = {frames,
                                 .node_steps = NEW_ARRAY(uint32_t, model->profile->nodes.count)};
    const bool *is_used = find_used_nodes(model);
    number_list distances = {0}, numbers = {0};
    VECTOR_EACH (entry, model->profile->nodes) {
        const struct node *node = *entry;
        if (!is_used[node->index]) continue;
        uint32_t step = node->parent ? stacks.node_steps[node->parent->index] : 0;
        for (size_t i = node->frame->locations.count; i-- > 0; step = numbers.count) {
            VECTOR_PUSH(numbers, html_frame(frames, &node->frame->locations.items[i], false));
            VECTOR_PUSH(distances, numbers.count - step);
        }
        stacks.node_steps[node->index] = step;
    }
    put_number(&stacks, numbers.count);
    VECTOR_EACH (distance, distances) put_number(&stacks, *distance);
    VECTOR_EACH (number, numbers) put_number(&stacks, *number);
    memory_free(distances.items);
    memory_free(numbers.items);
    return stacks;
}

static int by_leaf(const void *left, const void *right) {
    const struct stack_use *const *a = left, *const *b = right;
    return COMPARE((*a)->stack->leaf->index, (*b)->stack->leaf->index);
}

size_t html_stacks_add(struct html_stacks *stacks, const struct model *model, uint32_t layer) {
    VECTOR(const struct stack_use *) uses = {0};
    for (size_t i = 0; i < model->profile->stacks.count; i++)
        if (model->stacks[i].callsite && model->stacks[i].stack->layer == layer)
            VECTOR_PUSH(uses, &model->stacks[i]);
    VECTOR_SORT(uses, by_leaf);
    size_t first = stacks->number_count;
    put_number(stacks, uses.count);
    uint32_t previous = 0;
    VECTOR_EACH (use, uses) {
        uint32_t step = stacks->node_steps[(*use)->stack->leaf->index];
        put_number(stacks, step - previous);
        previous = step;
    }
    VECTOR_EACH (use, uses) {
        const struct location *callsite = (*use)->callsite->location;
        put_number(stacks, callsite->frame->key.place
                               ? 0
                               : html_frame(stacks->frames, callsite, false) + 1);
    }
    for (enum weight weight = 0; weight < WEIGHT_COUNT; weight++)
        VECTOR_EACH (use, uses) put_number(stacks, counters_weight(&(*use)->counters, weight));
    memory_free(uses.items);
    return first;
}

// Without padding, which browsers do not need. Reads one byte past the end.
static const char *base64(const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = NEW_ARRAY(char, 8 * size / 6 + 2);
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        unsigned pair = bytes[bit / 8] << 8 | bytes[bit / 8 + 1];
        text[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

json_t *html_stacks_packed(const struct html_stacks *stacks) {
    uLongf size = compressBound(stacks->bytes.count);
    uint8_t *deflated = NEW_ARRAY(uint8_t, size + 1);
    if (compress2(deflated, &size, stacks->bytes.items, stacks->bytes.count, DEFLATE_LEVEL) != Z_OK)
        fail("out of memory");
    return json_string_nocheck(base64(deflated, size));
}
