#include "preload/python/stacks.h"

#include "preload/python/frames.h"
#include "preload/stack/module.h"
#include "preload/system/memory.h"

enum { JOIN_ORDER = 12, NATIVE_ORDER = 10 };

// One thread's caches. An entry that is pushed out is found again in the file's tables.
struct stacks {
    format_id interpreter; // a place
    struct frames frames;
    struct join {
        format_id native, python_node;
        struct site_ref joined;
    } joins[1 << JOIN_ORDER];
    struct native_stack {
        format_id site;
        uint16_t below_loop; // how many frames to keep; 0 until known
        bool may_be_in_python;
    } natives[1 << NATIVE_ORDER];
};

static void make_caches(void *argument) {
    struct thread *thread = argument;
    const struct module *interpreter = module_at((uintptr_t)python.line_at);
    struct stacks *stacks = thread->interpreter = memory_allocate(sizeof *stacks);
    if (!stacks)
        store_mark_loss(FORMAT_LOSS_MEMORY);
    else if (interpreter)
        stacks->interpreter = interpreter->place;
}

HOT struct stacks *caches_of(struct thread *thread) {
    if (UNLIKELY(!thread->interpreter)) lock_call(make_caches, thread);
    return thread->interpreter;
}

// A walk that ended early, as in JIT code, may not have reached the interpreter.
static bool reaches_interpreter(const struct stacks *stacks, format_id leaf) {
    for (format_id id = leaf; id;) {
        const struct format_node *node = store_record(id);
        if (!node->place || node->place == stacks->interpreter) return true;
        id = node->parent;
    }
    return false;
}

static struct native_stack *describe(struct stacks *stacks, struct site_ref native) {
    struct native_stack *entry = &stacks->natives[hash_pair(native.id, 0) >> (64 - NATIVE_ORDER)];
    if (entry->site != native.id)
        *entry =
            (struct native_stack){native.id, 0, reaches_interpreter(stacks, native.site->subject)};
    return entry;
}

bool stacks_may_be_in_python(struct thread *thread, struct site_ref native) {
    struct stacks *stacks = caches_of(thread);
    return stacks && describe(stacks, native)->may_be_in_python;
}

// The loop's frame is known by where it lies: optimised builds scatter its code.
static unsigned count_below_loop(struct thread *thread, const struct hook_frame *hook,
                                 const void *thread_state) {
    struct walk *walk = &thread->walk;
    walk_stack(walk, &thread->extent, hook);
    uintptr_t loop_height = frames_loop_address(thread_state) - (uintptr_t)hook;
    unsigned count = 1;
    while (count < walk->frame_count && walk->frames[count].height <= loop_height) count++;
    return count;
}

// Copies the innermost `count` frames that end at `leaf` to below `parent`.
static format_id graft(struct thread *thread, format_id parent, format_id leaf, unsigned count) {
    struct walk_frame *frames = thread->walk.frames;
    unsigned found = 0;
    for (format_id id = leaf; id && found < count;) {
        const struct format_node *node = store_record(id);
        if (node->place || node->offset != FORMAT_CUT)
            frames[found++] = (struct walk_frame){.offset = node->offset, .place = node->place};
        id = node->parent;
    }
    while (found && parent) parent = stack_tree_child(&thread->nodes, parent, frames[--found]);
    return parent;
}

static __attribute__((noinline)) struct site_ref
learn_join(struct thread *thread, struct site_ref native, format_id python_node,
           const struct hook_frame *hook, const void *thread_state) {
    struct native_stack *stack = describe(thread->interpreter, native);
    if (!stack->below_loop) stack->below_loop = count_below_loop(thread, hook, thread_state);
    format_id node = graft(thread, python_node, native.site->subject, stack->below_loop);
    return site_of_node(thread, node, native.site->layer);
}

struct site_ref stacks_join(struct thread *thread, struct site_ref native,
                            const struct hook_frame *hook) {
    const void *thread_state = python.own_thread_state();
    struct stacks *stacks = thread_state ? caches_of(thread) : NULL;
    format_id node = stacks ? frames_node(&stacks->frames, &thread->nodes, thread_state) : 0;
    if (UNLIKELY(!node)) return native;
    struct join *join = &stacks->joins[hash_pair(native.id, node) >> (64 - JOIN_ORDER)];
    if (UNLIKELY(join->native != native.id || join->python_node != node))
        *join =
            (struct join){native.id, node, learn_join(thread, native, node, hook, thread_state)};
    return join->joined;
}
