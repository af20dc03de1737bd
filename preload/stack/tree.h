// A thread's stacks in the file, as a tree that shares their roots.
#ifndef HEAPSHAPE_STACK_TREE_H
#define HEAPSHAPE_STACK_TREE_H

#include "preload/stack/fold.h"
#include "preload/store/records.h"

// A recent stack, root first: the next one mostly differs only near the leaf.
struct stack_path {
    unsigned depth;
    struct {
        uint64_t offset;
        format_id place;
        format_id node;
    } steps[FORMAT_MAX_DEPTH + 1];
};

struct stack_tree {
    struct record_table nodes;
    bool has_folded; // the last stack that was added
    struct stack_path path, folded_path;
    struct folder folder;
};

static_assert(FORMAT_PAGE % sizeof(struct format_node) == 0 &&
                  sizeof(struct format_node) == sizeof(struct record_key),
              "a node is its own key, and a page ends with a whole one");

// While the file is small, stacks are stored whole. After that, a new one may need folding.
HOT bool stack_tree_may_fold(void) { return store_header->used_bytes >= 2 << 20; }

// Returns 0 if the node is not there and `may_add` is false, or if it was lost. Most nodes are made
// just after their parent; those are found right behind it, and need no entry in the table.
HOT format_id stack_tree_child(struct stack_tree *tree, format_id parent, struct walk_frame frame,
                               bool may_add) {
    struct format_node node = {parent, frame.place, frame.offset};
    format_id behind = parent + sizeof node;
    if (parent && behind % FORMAT_PAGE) {
        const struct format_node *next = store_record(behind);
        if (next->parent == parent && next->place == node.place && next->offset == node.offset)
            return behind;
        if (!next->parent && !next->place && !next->offset)
            return may_add ? records_append(&tree->nodes.list, FORMAT_NODE, &node, sizeof node) : 0;
    }
    struct record_key key = records_key(&node, sizeof node);
    format_id id = records_seek(&tree->nodes, key, sizeof node);
    return id || !may_add ? id : records_insert(&tree->nodes, FORMAT_NODE, key, sizeof node);
}

// `frames` is leaf first, and is overwritten if it is folded. Returns 0 if a node was lost.
format_id stack_tree_add(struct stack_tree *tree, struct walk_frame *frames, unsigned count);

// For a new stack that was made by adding frames to another. If that was folded, it counts against
// the room that folded stacks may take.
void stack_tree_charge(format_id leaf, unsigned added_frames);

#endif
