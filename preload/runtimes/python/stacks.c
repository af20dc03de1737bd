#include "preload/runtimes/python/stacks.h"

#include "preload/runtimes/python/frames.h"
#include "preload/stack/loader.h"

enum { JOIN_ORDER = 14, NATIVE_ORDER = 10, TAIL_CACHE_BYTES = 4 << 20 };

// A stack is a head of Python frames and a tail of native ones.
// These are one thread's caches. An entry that is pushed out is found again in the file's tables.
struct stacks {
    format_id interpreter;    // a place
    uint32_t generation;      // under which `tails` was filled
    struct stack_cache tails; // gives nodes in place of sites
    struct frames frames;
    struct join {
        format_id callers;
        uint32_t line; // its serial
        format_id tail, site;
    } joins[1 << JOIN_ORDER];
    struct native_stack {
        format_id site;
        bool may_be_in_python;
    } natives[1 << NATIVE_ORDER];
};

static struct thread_part caches = {.size = sizeof(struct stacks)};

static void find_interpreter(void *argument) {
    struct stacks *stacks = argument;
    const struct module *interpreter = loader_module_at((uintptr_t)python.line_at);
    if (interpreter) stacks->interpreter = interpreter->place;
}

HOT struct stacks *caches_of(struct counter *counter) {
    return thread_part(&counter->thread, &caches);
}

// A walk that ended early, as in JIT code, may not have reached the interpreter.
static bool reaches_interpreter(struct stacks *stacks, format_id leaf) {
    if (!stacks->interpreter && !store_is_full()) lock_call(find_interpreter, stacks);
    for (format_id id = leaf; id;) {
        const struct format_node *node = store_record(id);
        if (!node->place || node->place == stacks->interpreter) return true;
        id = node->parent;
    }
    return false;
}

bool stacks_may_be_in_python(struct counter *counter, struct site_ref native) {
    struct stacks *stacks = caches_of(counter);
    if (!stacks) return false;
    struct native_stack *entry = &stacks->natives[hash_pair(native.id, 0) >> (64 - NATIVE_ORDER)];
    if (entry->site != native.id)
        *entry =
            (struct native_stack){native.id, reaches_interpreter(stacks, native.site->subject)};
    return entry->may_be_in_python;
}

// The loop's frame is known by where it lies: optimised builds scatter its code.
static __attribute__((noinline)) format_id
learn_tail(struct counter *counter, struct stacks *stacks, const struct hook_frame *hook,
           struct cache_miss miss, const void *thread_state) {
    struct walk *walk = &counter->walk;
    walk_stack(walk, &counter->thread.extent, hook, frames_loop_address(thread_state));
    format_id tail = stack_tree_add(&counter->tree, walk->frames, walk->frame_count);
    if (tail && walk->is_repeatable)
        stack_cache_add(&stacks->tails, miss, walk, (struct site_ref){store_record(tail), tail},
                        TAIL_CACHE_BYTES);
    return tail;
}

HOT format_id find_tail(struct counter *counter, struct stacks *stacks,
                        const struct hook_frame *hook, const void *thread_state) {
    if (UNLIKELY(stacks->generation != counter->thread.generation)) {
        stacks->generation = counter->thread.generation;
        stack_cache_clear(&stacks->tails);
    }
    struct cache_miss miss;
    const struct trace *trace = stack_cache_find(&stacks->tails, hook, &miss);
    return LIKELY(trace) ? trace->site_id : learn_tail(counter, stacks, hook, miss, thread_state);
}

// Copies the frames of `tail` to below `head`. The marker between them parts a tuple from those
// that it holds, which the same native code makes.
static __attribute__((noinline)) format_id graft(struct counter *counter, struct stacks *stacks,
                                                 struct frames_head head, format_id tail) {
    struct walk_frame marker = {.offset = FORMAT_INSTRUCTION + (uint64_t)head.line->position};
    format_id node = frames_head_node(&stacks->frames, head, &counter->tree);
    if (!node || !tail) return 0;
    struct walk_frame *frames = counter->walk.frames;
    unsigned count = 0;
    while (tail) {
        const struct format_node *native = store_record(tail);
        frames[count++] = (struct walk_frame){.offset = native->offset, .place = native->place};
        tail = native->parent;
    }
    node = stack_tree_child(&counter->tree, node, marker, true);
    for (unsigned i = count; i && node;)
        node = stack_tree_child(&counter->tree, node, frames[--i], true);
    struct site_ref at = site_of_node(counter, node, 0);
    if (at.site && !at.site->allocations && stack_tree_may_fold())
        stack_tree_charge(node, count + 1);
    return at.id;
}

struct site_ref stacks_find_site(struct counter *counter, const struct hook_frame *hook) {
    const void *thread_state = python.own_thread_state();
    struct stacks *stacks = thread_state ? caches_of(counter) : NULL;
    if (UNLIKELY(!stacks)) return (struct site_ref){0};
    struct frames_head head = frames_find(&stacks->frames, &counter->tree, thread_state);
    if (UNLIKELY(!head.line)) return (struct site_ref){0};
    format_id tail = find_tail(counter, stacks, hook, thread_state);
    uint32_t line = head.line->serial;
    struct join *join =
        &stacks->joins[hash_pair((uint64_t)line << 32 | head.callers, tail) >> (64 - JOIN_ORDER)];
    if (UNLIKELY(join->callers != head.callers || join->line != line || join->tail != tail))
        *join = (struct join){head.callers, line, tail, graft(counter, stacks, head, tail)};
    return (struct site_ref){LIKELY(join->site) ? store_record(join->site) : NULL, join->site};
}
