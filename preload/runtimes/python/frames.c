#include "preload/runtimes/python/frames.h"

enum { KEPT_OF_DEEP_STACK = 64 };

HOT const void *innermost_frame(const void *thread_state) {
    const struct python_layout *layout = &python.layout;
    if (layout->state.frame != ABSENT)
        return PYTHON_FIELD(const void *, thread_state, layout->state.frame);
    const void *cframe = PYTHON_FIELD(const void *, thread_state, layout->state.cframe);
    return PYTHON_FIELD(const void *, cframe, layout->cframe.frame);
}

HOT const void *caller_of(const void *frame) {
    return PYTHON_FIELD(const void *, frame, python.layout.frame.previous);
}

uintptr_t frames_loop_address(const void *thread_state) {
    if (python.layout.state.cframe != ABSENT)
        return PYTHON_FIELD(uintptr_t, thread_state, python.layout.state.cframe);
    const void *frame = innermost_frame(thread_state);
    while (frame && !code_is_entry_frame(frame)) frame = caller_of(frame);
    return (uintptr_t)frame;
}

static COLD void learn_line(struct frames *frames, struct frames_line *entry, const void *frame) {
    const void *code = code_of_frame(frame);
    struct walk_frame found = code_locate(frame, &frames->places);
    *entry = (struct frames_line){
        code,        code_instruction_of_frame(frame), LOAD(*code_life(code)),         found.offset,
        found.place, code_position_of_frame(frame),    .serial = ++frames->last_serial};
}

HOT struct frames_line *line_of(struct frames *frames, const void *frame) {
    const void *code = code_of_frame(frame);
    uint32_t instruction = code_instruction_of_frame(frame);
    struct frames_line *entry =
        &frames->lines[hash_pair((uintptr_t)code, instruction) >> (64 - FRAMES_LINE_ORDER)];
    if (UNLIKELY(entry->code != code || entry->instruction != instruction ||
                 entry->life != LOAD(*code_life(code))))
        learn_line(frames, entry, frame);
    return entry;
}

HOT struct walk_frame frame_at(const struct frames_line *line) {
    return (struct walk_frame){.offset = line->line, .place = line->place};
}

// Gives the tree the stack in one piece, from `frame` rootwards for at most `limit` frames.
static __attribute__((noinline)) format_id add_whole(struct frames *frames, struct stack_tree *tree,
                                                     const void *frame, unsigned limit) {
    unsigned count = 0;
    for (; frame && limit; frame = caller_of(frame), limit--) {
        const struct frames_line *line = line_of(frames, frame);
        if (line->place) frames->whole[count++] = frame_at(line);
    }
    if (frame) frames->whole[count++] = (struct walk_frame){.offset = FORMAT_CUT};
    return count ? stack_tree_add(tree, frames->whole, count) : 0;
}

static bool is_recursive(const struct frames *frames, unsigned depth, const void *code) {
    while (depth && frames->steps[depth].code != code) depth--;
    return depth;
}

// A recursive call may have to be folded, which takes the whole stack, so the result is kept.
static __attribute__((noinline)) format_id add_child(struct frames *frames, struct stack_tree *tree,
                                                     unsigned depth, const void *frame) {
    const struct frames_line *line = line_of(frames, frame);
    format_id parent = frames->steps[depth].node;
    if (!stack_tree_may_fold() || !is_recursive(frames, depth, line->code))
        return stack_tree_child(tree, parent, frame_at(line), true);
    uint32_t serial = line->serial;
    struct frames_fold *fold =
        &frames->folds[hash_pair(parent, serial) >> (64 - FRAMES_FOLD_ORDER)];
    if (fold->parent != parent || fold->serial != serial)
        *fold = (struct frames_fold){parent, serial, add_whole(frames, tree, frame, FRAMES_MAX)};
    return fold->node;
}

// The node for `frame`, below the step at `depth`.
HOT format_id child_for(struct frames *frames, struct stack_tree *tree, unsigned depth,
                        const void *frame) {
    struct frames_line *entry = line_of(frames, frame);
    format_id parent = frames->steps[depth].node;
    if (!entry->place) return parent;
    if (entry->parent == parent && entry->node) return entry->node;
    uint32_t serial = entry->serial;
    format_id node = stack_tree_child(tree, parent, frame_at(entry), false);
    if (!node) node = add_child(frames, tree, depth, frame);
    if (entry->serial == serial) entry->parent = parent, entry->node = node;
    return node;
}

// It is folded as a caller would be, since the same line may become one. A stack that was too deep
// has left no steps.
format_id frames_head_node(struct frames *frames, struct frames_head head,
                           struct stack_tree *tree) {
    if (!head.line->place) return head.callers;
    if (frames->steps[frames->depth].node == head.callers && frames->depth < FRAMES_MAX)
        return child_for(frames, tree, frames->depth, head.frame);
    return stack_tree_child(tree, head.callers, frame_at(head.line), true);
}

HOT uint8_t *depth_hint(struct frames *frames, const void *frame) {
    return &frames->depth_hints[hash_pair((uintptr_t)frame, 0) >> (64 - FRAMES_HINT_ORDER)];
}

// Goes rootwards from a step whose frame is live, and returns the first whose frame has moved on or
// has another caller; NULL if none has. The loads do not wait for each other, as a walk's do.
HOT const struct frames_step *first_changed(const struct frames_step *step) {
    const size_t caller = python.layout.frame.previous, code = python.layout.frame.code;
    const size_t instruction = python.layout.frame.instruction;
    for (; step->frame; step--) {
        uintptr_t difference = // one branch for the three
            (PYTHON_FIELD(uint32_t, step->frame, instruction) ^ step->instruction) |
            (PYTHON_FIELD(uintptr_t, step->frame, code) ^ (uintptr_t)step->code) |
            (PYTHON_FIELD(uintptr_t, step->frame, caller) ^ (uintptr_t)step[-1].frame);
        if (difference) return step;
    }
    return NULL;
}

// Lists the frames that differ from the previous stack's, and returns how many they are. `depth`
// becomes the number that are shared. More than FRAMES_MAX in all are too many.
HOT unsigned find_changes(struct frames *frames, const void *frame) {
    unsigned count = 0, depth = frames->depth;
    for (; frame && count <= FRAMES_MAX; frame = caller_of(frame)) {
        unsigned hint = *depth_hint(frames, frame);
        if (hint <= depth && frames->steps[hint].frame == frame) {
            const struct frames_step *changed = first_changed(&frames->steps[hint]);
            if (!changed) {
                frames->depth = hint;
                return count;
            }
            depth = changed - frames->steps - 1;
        }
        frames->changes[count++] = frame;
    }
    frames->depth = 0;
    return count;
}

HOT format_id find_node(struct frames *frames, struct stack_tree *tree, const void *innermost) {
    uint64_t deaths = LOAD(code_deaths.total);
    if (UNLIKELY(frames->deaths != deaths)) {
        frames->deaths = deaths;
        frames->depth = 0;
    }
    unsigned count = find_changes(frames, innermost), depth = frames->depth;
    if (UNLIKELY(depth + count > FRAMES_MAX))
        return add_whole(frames, tree, innermost, KEPT_OF_DEEP_STACK - 1);
    format_id node = frames->steps[depth].node;
    while (count) {
        const void *frame = frames->changes[--count];
        node = child_for(frames, tree, depth, frame);
        frames->steps[++depth] = (struct frames_step){frame, code_of_frame(frame),
                                                      code_instruction_of_frame(frame), node};
        *depth_hint(frames, frame) = depth;
    }
    frames->depth = depth;
    return node;
}

struct frames_head frames_find(struct frames *frames, struct stack_tree *tree,
                               const void *thread_state) {
    const void *frame = innermost_frame(thread_state);
    if (UNLIKELY(!frame)) return (struct frames_head){0};
    format_id callers = find_node(frames, tree, caller_of(frame));
    return (struct frames_head){callers, frame, line_of(frames, frame)};
}
