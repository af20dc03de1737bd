/* A stack of 200,000 numbers, pushed and then popped. */
#include "demo.h"

enum { VALUE_COUNT = 200000 };

struct node {
    struct node *next;
    int64_t value;
};

static int64_t value_at(int64_t index) { return index * index % 1009; }

/* Each number is a heap block that points to the one below it. */
static uint64_t linked(void) {
    struct node *top = NULL;
    for (int index = 0; index < VALUE_COUNT; index++) {
        struct node *node = xmalloc(sizeof(struct node));
        *node = (struct node){top, value_at(index)};
        top = node;
    }
    uint64_t checksum = 0;
    while (top) {
        struct node *node = top;
        checksum = checksum_add(checksum, node->value);
        top = node->next;
        free(node);
    }
    return checksum;
}

/* The cure: neighbours are next to each other, so they need no link. */
static uint64_t array(void) {
    int64_t *values = xmalloc(VALUE_COUNT * sizeof(int64_t));
    for (int index = 0; index < VALUE_COUNT; index++) values[index] = value_at(index);
    uint64_t checksum = 0;
    for (int index = VALUE_COUNT - 1; index >= 0; index--)
        checksum = checksum_add(checksum, values[index]);
    free(values);
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "linked")) return print_checksum(linked());
    if (variant_is(argc, argv, "array")) return print_checksum(array());
    return print_usage("nodes linked|array");
}
