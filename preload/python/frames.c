#include "preload/python/frames.h"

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
    *entry = (struct frames_line){code, code_instruction_of_frame(frame), LOAD(*code_life(code)),
                                  found.offset, .place = found.place};
}

// `parent` itself for a frame that is left out.
HOT format_id child_for(struct frames *frames, struct record_table *nodes, format_id parent,
                        const void *frame) {
    const void *code = code_of_frame(frame);
    uint32_t instruction = code_instruction_of_frame(frame);
    struct frames_line *entry =
        &frames->lines[hash_pair((uintptr_t)code, instruction) >> (64 - FRAMES_LINE_ORDER)];
    if (UNLIKELY(entry->code != code || entry->instruction != instruction ||
                 entry->life != LOAD(*code_life(code))))
        learn_line(frames, entry, frame);
    if (!entry->place) return parent;
    if (entry->parent != parent || !entry->node) {
        entry->parent = parent;
        entry->node = stack_tree_child(
            nodes, parent, (struct walk_frame){.offset = entry->line, .place = entry->place});
    }
    return entry->node;
}

// Returns how many were found.
HOT unsigned collect(struct frames *frames, const void *thread_state) {
    const void *frame = innermost_frame(thread_state);
    unsigned count = 0;
    for (; frame && count < FORMAT_MAX_DEPTH; frame = caller_of(frame))
        frames->found[count++] = frame;
    uint64_t deaths = LOAD(code_deaths.total);
    if (UNLIKELY(frames->deaths != deaths || frames->is_cut != (frame != NULL))) {
        frames->deaths = deaths;
        frames->is_cut = frame != NULL;
        frames->depth = 0;
    }
    return count;
}

HOT bool is_at_step(const void *frame, const struct frames_step *step) {
    return step->code == code_of_frame(frame) &&
           step->instruction == code_instruction_of_frame(frame);
}

static COLD format_id cut_root(struct record_table *nodes) {
    return stack_tree_child(nodes, 0, (struct walk_frame){.offset = FORMAT_CUT});
}

format_id frames_node(struct frames *frames, struct record_table *nodes, const void *thread_state) {
    unsigned count = collect(frames, thread_state);
    unsigned depth = 0, shared = least(count, frames->depth);
    while (depth < shared && is_at_step(frames->found[count - 1 - depth], &frames->steps[depth]))
        depth++;
    format_id node = depth ? frames->steps[depth - 1].node : frames->is_cut ? cut_root(nodes) : 0;
    for (; depth < count; depth++) {
        const void *frame = frames->found[count - 1 - depth];
        node = child_for(frames, nodes, node, frame);
        frames->steps[depth] =
            (struct frames_step){code_of_frame(frame), code_instruction_of_frame(frame), node};
    }
    frames->depth = count;
    return node;
}
