#include "preload/stack/tree.h"

format_id stack_tree_add(struct record_table *nodes, struct stack_path *path,
                         const struct walk_frame *frames, unsigned count) {
    const struct walk_frame *frame = frames + count - 1;
    unsigned depth = 0, shared = least(count, path->depth);
    for (; depth < shared; depth++, frame--)
        if (path->steps[depth].offset != frame->offset || path->steps[depth].place != frame->place)
            break;
    format_id node = depth ? path->steps[depth - 1].node : 0;
    for (; depth < count && (node = stack_tree_child(nodes, node, *frame)); depth++, frame--) {
        path->steps[depth].offset = frame->offset;
        path->steps[depth].place = frame->place;
        path->steps[depth].node = node;
    }
    path->depth = depth;
    return node;
}
