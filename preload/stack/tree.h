// A thread's stacks in the file, as a tree that shares their roots.
#ifndef HEAPSHAPE_STACK_TREE_H
#define HEAPSHAPE_STACK_TREE_H

#include "preload/profile/records.h"
#include "preload/stack/walk.h"

// The previous stack, root first: the next one mostly differs only near the leaf.
struct stack_path {
    unsigned depth;
    struct {
        uint64_t offset;
        format_id place;
        format_id node;
    } steps[FORMAT_MAX_DEPTH + 1];
};

// Both return 0 if a node was lost. Most nodes are made just after their parent; those are found
// right behind it, and need no entry in the table.
HOT format_id stack_tree_child(struct record_table *nodes, format_id parent,
                               struct walk_frame frame) {
    struct format_node node = {parent, frame.place, frame.offset};
    format_id behind = parent + sizeof node;
    if (parent && behind % FORMAT_PAGE) {
        const struct format_node *next = store_record(behind);
        if (next->parent == parent && next->place == node.place && next->offset == node.offset)
            return behind;
        if (!next->parent && !next->place && !next->offset)
            return records_append(&nodes->list, FORMAT_NODE, &node, sizeof node);
    }
    return records_find(nodes, FORMAT_NODE, &node, sizeof node, sizeof node);
}

// `frames` is leaf first.
format_id stack_tree_add(struct record_table *nodes, struct stack_path *path,
                         const struct walk_frame *frames, unsigned count);

#endif
