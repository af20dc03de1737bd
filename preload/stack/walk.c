#include "preload/stack/walk.h"

#include "preload/stack/rule.h"
#include "preload/stack/unwinder.h"
#include "preload/system/kernel.h"
#include "preload/system/lock.h"

// Static TLS separates a thread's outermost frame from the top that we know.
enum { LARGEST_GAP_TO_TOP = 1 << 20 };

enum outcome { GOING, ENDED, REACHED_OUTERMOST, NEEDS_RULE, NEEDS_REGISTERS };

struct walker {
    struct walk *walk;
    const struct hook_frame *hook;
    uintptr_t ceiling;
    uintptr_t pc; // within the call, not after it
    uintptr_t sp;
    uintptr_t fp;
    uintptr_t fp_slot; // where `fp` is yet to be read from, or 0
    uintptr_t readable_start;
    uintptr_t readable_size;
    bool met_signal;
    bool may_learn;
    enum outcome outcome;
    uintptr_t registers[MACHINE_REGISTERS];
};

static COLD bool probe(struct walker *walker, uintptr_t slot) {
    if (slot % sizeof slot || !kernel_can_read(slot)) return false;
    walker->readable_start = round_down(slot, PAGE);
    walker->readable_size = PAGE - sizeof slot + 1;
    return true;
}

HOT bool read_slot(struct walker *walker, uintptr_t slot, uintptr_t *value) {
    if (UNLIKELY(slot - walker->readable_start >= walker->readable_size) && !probe(walker, slot))
        return false;
    *value = *(const uintptr_t *)slot;
    struct walk *walk = walker->walk;
    INVARIANT(walk->read_count < WALK_MAX_READS);
    walk->reads[walk->read_count++] = (struct walk_read){(const uintptr_t *)slot, *value};
    return true;
}

// The frame pointer is read only when a rule needs it: elsewhere it holds data, which varies.
HOT bool fetch_fp(struct walker *walker) {
    uintptr_t slot = walker->fp_slot;
    walker->fp_slot = 0;
    return !slot || read_slot(walker, slot, &walker->fp);
}

HOT enum outcome step(struct walker *walker, const struct rule *rule) {
    if (UNLIKELY(rule->kind >= RULE_OUTERMOST)) {
        if (rule->kind == RULE_UNUSUAL) return NEEDS_REGISTERS;
        return rule->kind == RULE_OUTERMOST ? REACHED_OUTERMOST : ENDED;
    }
    bool needs_fp = rule->frame_base == RULE_FROM_FP || rule->fp_base == RULE_FROM_FP;
    if (needs_fp && !fetch_fp(walker)) return ENDED;
    uintptr_t frame = rule->frame_base == RULE_FROM_SP ? walker->sp : walker->fp;
    frame += rule->frame_offset;
    if (UNLIKELY(rule->kind != RULE_PLAIN) && !read_slot(walker, frame, &frame)) return ENDED;

    bool is_signal = rule->kind == RULE_SIGNAL;
    if (!is_signal && (frame <= walker->sp || frame > walker->ceiling)) return ENDED;
    uintptr_t pc_slot = is_signal ? walker->sp + rule->pc_offset : frame - sizeof frame;
    if (!read_slot(walker, pc_slot, &walker->pc) || !walker->pc) return ENDED;
    walker->pc -= !is_signal;
    walker->met_signal |= is_signal;

    const uintptr_t slots[] = {[RULE_FROM_SP] = walker->sp + rule->fp_offset,
                               [RULE_FROM_FP] = walker->fp + rule->fp_offset,
                               [RULE_FROM_FRAME] = frame + rule->fp_offset,
                               [RULE_UNSAVED] = walker->fp_slot};
    walker->fp_slot = slots[rule->fp_base];
    walker->sp = frame;
    return GOING;
}

// Returns whether the walk can go on from this frame.
HOT bool add_frame(struct walk *walk, const struct rule *rule) {
    struct walk_frame *frame = &walk->frames[walk->frame_count++];
    if (UNLIKELY(walk->frame_count > FORMAT_MAX_DEPTH || !rule)) {
        bool is_cut = walk->frame_count > FORMAT_MAX_DEPTH;
        *frame = (struct walk_frame){.offset = is_cut ? FORMAT_CUT : FORMAT_UNKNOWN_CODE};
        return false;
    }
    *frame =
        (struct walk_frame){rule->pc - rule->module->bias, rule->module->place, rule->function};
    return true;
}

static void follow_rules(void *argument) {
    struct walker *walker = argument;
    enum outcome outcome = GOING;
    while (outcome == GOING) {
        const struct rule *rule = rule_find(walker->pc);
        if (UNLIKELY(!rule) && !walker->may_learn) {
            outcome = NEEDS_RULE;
            break;
        }
        if (UNLIKELY(!rule)) rule = rule_learn(walker->pc);
        outcome = add_frame(walker->walk, rule) ? step(walker, rule) : ENDED;
    }
    walker->outcome = outcome;
}

// Frames up to the hook's caller are our own.
static bool add_unwound_frame(uintptr_t pc, uintptr_t sp, void *argument) {
    struct walker *walker = argument;
    if (!walker->walk->frame_count && sp < (uintptr_t)(walker->hook + 1)) return true;
    if (!pc || (walker->walk->frame_count && sp > walker->ceiling)) return false;
    pc -= !walker->met_signal;
    const struct rule *rule = rule_find(pc);
    if (!rule) rule = rule_learn(pc);
    walker->met_signal = rule && rule->kind == RULE_SIGNAL;
    return add_frame(walker->walk, rule);
}

static void follow_registers(void *argument) {
    struct walker *walker = argument;
    walker->walk->frame_count = 0;
    walker->walk->is_repeatable = false;
    walker->met_signal = false;
    unwinder_walk(walker->registers, add_unwound_frame, walker);
    if (!walker->walk->frame_count) add_frame(walker->walk, NULL);
}

static COLD void walk_with_registers(struct walker *walker) {
    machine_capture(&walker->registers);
    lock_call(follow_registers, walker);
    KEEP_HOOK_FRAME();
}

static void extend(struct stack_extent *extent, const struct walker *walker) {
    bool is_own_stack = walker->outcome == REACHED_OUTERMOST
                            ? extent->top - walker->sp < LARGEST_GAP_TO_TOP
                            : walker->sp >= extent->low && walker->sp < extent->top;
    if (is_own_stack && !walker->met_signal)
        extent->low = least(extent->low, round_down((uintptr_t)walker->hook, PAGE));
}

void walk_stack(struct walk *walk, struct stack_extent *extent, const struct hook_frame *hook,
                uintptr_t ceiling) {
    uintptr_t start = (uintptr_t)hook;
    bool is_known = start >= extent->low && start < extent->top;
    struct walker walker;
    walker.walk = walk;
    walker.hook = hook;
    walker.ceiling = ceiling;
    walker.pc = hook->return_address - 1;
    walker.sp = (uintptr_t)(hook + 1);
    walker.fp = 0;
    walker.fp_slot = (uintptr_t)&hook->caller_fp;
    walker.readable_start = start;
    walker.readable_size = (is_known ? extent->top : round_up(start + 1, PAGE)) - start - 7;
    walker.met_signal = walker.may_learn = false;
    walk->frame_count = 0;
    walk->read_count = 1;
    walk->reads[0] = (struct walk_read){&hook->return_address, hook->return_address};
    walk->is_repeatable = true;

    follow_rules(&walker);
    if (walker.outcome == NEEDS_RULE) {
        walker.may_learn = true;
        lock_call(follow_rules, &walker);
    }
    if (walker.outcome == NEEDS_REGISTERS)
        walk_with_registers(&walker);
    else if (!is_known)
        extend(extent, &walker);
}
