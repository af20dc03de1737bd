// Reads the calling thread's Python frames. They stand still while it is in native code, so the
// GIL is not needed.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_FRAMES_H
#define HEAPSHAPE_RUNTIMES_PYTHON_FRAMES_H

#include "preload/runtimes/python/code.h"
#include "preload/stack/tree.h"

enum {
    FRAMES_MAX = UINT8_MAX,
    FRAMES_HINT_ORDER = 10,
    FRAMES_LINE_ORDER = 12,
    FRAMES_FOLD_ORDER = 10
};

static_assert((int)FRAMES_MAX <= FORMAT_MAX_DEPTH, "the tree takes no deeper stack in one piece");

// One thread's caches, which start zeroed.
struct frames {
    // The previous stack's callers, root first from steps[1]. It holds while no code object has
    // been freed.
    uint64_t deaths;
    unsigned depth;
    struct frames_step {
        const void *frame;
        const void *code;
        uint32_t instruction;
        format_id node;
    } steps[FRAMES_MAX + 1];
    uint8_t depth_hints[1 << FRAMES_HINT_ORDER]; // where in `steps` a frame may be

    const void *changes[FRAMES_MAX + 1];     // leaf first
    struct walk_frame whole[FRAMES_MAX + 1]; // leaf first
    struct frames_fold {
        format_id parent;
        uint32_t serial; // of a line
        format_id node;
    } folds[1 << FRAMES_FOLD_ORDER];
    struct code_places places;
    uint32_t last_serial;
    struct frames_line {
        const void *code;
        uint32_t instruction;
        uint32_t life;
        uint32_t line;
        format_id place;
        uint32_t position;
        uint32_t serial;        // differs for each that is learned
        format_id parent, node; // where it was last seen
    } lines[1 << FRAMES_LINE_ORDER];
};

// The innermost frame changes with nearly every call, so its node is not looked up until needed.
struct frames_head {
    format_id callers; // the node of the frame above it
    const void *frame;
    const struct frames_line *line; // NULL if there is no frame; lasts until the next call
};

struct frames_head frames_find(struct frames *frames, struct stack_tree *tree,
                               const void *thread_state);

// The node of the innermost frame that is not left out; 0 if there is none.
format_id frames_head_node(struct frames *frames, struct frames_head head, struct stack_tree *tree);

// An address within the native frame of the innermost evaluation loop; 0 if there is none.
uintptr_t frames_loop_address(const void *thread_state);

#endif
