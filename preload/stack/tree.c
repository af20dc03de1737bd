#include "preload/stack/tree.h"

enum { BYTES_PER_STACK = 256 }; // roughly, for its site and tallies

// How much of a recursion is kept, until folded stacks have taken so much of the file.
static const struct {
    size_t bytes;
    unsigned reach;
} budgets[] = {{3 << 20, FORMAT_MAX_DEPTH + 1}, {4 << 20, 8}, {9 << 19, 5}, {SIZE_MAX, 3}};

static size_t folded_bytes;

// Returns the leaf's node; or 0, and then the path ends where the tree does.
HOT format_id follow(struct stack_tree *tree, struct stack_path *path,
                     const struct walk_frame *frames, unsigned count, bool may_add) {
    const struct walk_frame *frame = frames + count - 1;
    unsigned depth = 0, shared = least(count, path->depth);
    for (; depth < shared; depth++, frame--)
        if (path->steps[depth].offset != frame->offset || path->steps[depth].place != frame->place)
            break;
    format_id node = depth ? path->steps[depth - 1].node : 0;
    for (; depth < count && (node = stack_tree_child(tree, node, *frame, may_add));
         depth++, frame--) {
        path->steps[depth].offset = frame->offset;
        path->steps[depth].place = frame->place;
        path->steps[depth].node = node;
    }
    path->depth = depth;
    return node;
}

static unsigned affordable_reach(void) {
    size_t i = 0;
    while (LOAD(folded_bytes) >= budgets[i].bytes) i++;
    return budgets[i].reach;
}

static format_id add_folded(struct stack_tree *tree, const struct walk_frame *frames,
                            unsigned count) {
    struct stack_path *path = &tree->folded_path;
    format_id node = follow(tree, path, frames, count, false);
    if (node) return node;
    ATOMIC_ADD(folded_bytes, BYTES_PER_STACK + (count - path->depth) * sizeof(struct format_node));
    return follow(tree, path, frames, count, true);
}

void stack_tree_charge(format_id leaf, unsigned added_frames) {
    const struct format_node *node = store_record(leaf);
    while (node->parent &&
           (node->place || (node->offset != FORMAT_FOLDED && node->offset != FORMAT_THINNED)))
        node = store_record(node->parent);
    if (node->parent) ATOMIC_ADD(folded_bytes, BYTES_PER_STACK + added_frames * sizeof *node);
}

// A stack that was stored whole keeps its own counters.
format_id stack_tree_add(struct stack_tree *tree, struct walk_frame *frames, unsigned count) {
    tree->has_folded = false;
    if (stack_tree_may_fold()) {
        format_id node = follow(tree, &tree->path, frames, count, false);
        if (node) return node;
        unsigned left = fold_recursion(&tree->folder, frames, count, affordable_reach());
        if ((tree->has_folded = left)) return add_folded(tree, frames, left);
    }
    return follow(tree, &tree->path, frames, count, true);
}
