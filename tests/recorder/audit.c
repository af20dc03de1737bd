// Compares the stack stored for every allocation, cached or not, with what libgcc unwinds. All
// processes add their results to the file $AUDIT_RESULTS. With $AUDIT_SABOTAGE set, each allocation
// is given the stack of the one before, as by a stale cache.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unwind.h>

#include "preload/allocators/allocator.h"
#include "preload/entry/recording.h"
#include "preload/stack/module.h"
#include "preload/system/environment.h"
#include "preload/system/kernel.h"

static INHERITED struct {
    uint64_t too_early, stacks, frames, mismatches;
    uint64_t first_bad_depth, first_bad_offset;
} * results;

static INHERITED bool is_sabotaged;

struct comparison {
    const struct hook_frame *hook;
    format_id node; // the next one expected
    unsigned depth;
    bool differs;
    bool is_folded;   // repeated frames are left out from here on
    bool is_thinning; // any frame may be left out, until the next one expected
    uintptr_t pcs[FORMAT_MAX_DEPTH];
};

static bool is_same_frame(const struct format_node *node, uintptr_t pc) {
    struct dl_find_object object;
    if (_dl_find_object((void *)pc, &object) != 0)
        return !node->place && node->offset == FORMAT_UNKNOWN_CODE;
    const struct module *module = module_loaded_as(object.dlfo_link_map);
    return module && module->place == node->place &&
           node->offset == pc - object.dlfo_link_map->l_addr;
}

static const struct format_node *expected(const struct comparison *comparison) {
    return comparison->node ? store_record(comparison->node) : NULL;
}

// Passes the marker, if it comes next.
static bool meets(struct comparison *comparison, enum format_marker marker) {
    const struct format_node *node = expected(comparison);
    if (!node || node->place || node->offset != marker) return false;
    comparison->node = node->parent;
    return true;
}

static bool is_repeat(const struct comparison *comparison, uintptr_t pc) {
    for (unsigned i = 0; i < comparison->depth; i++)
        if (comparison->pcs[i] == pc) return true;
    return false;
}

static bool is_left_out(struct comparison *comparison, uintptr_t pc) {
    if (is_repeat(comparison, pc)) return comparison->is_folded |= meets(comparison, FORMAT_FOLDED);
    if (!comparison->is_thinning && meets(comparison, FORMAT_THINNED))
        return comparison->is_folded = comparison->is_thinning = true;
    const struct format_node *node = expected(comparison);
    return comparison->is_thinning &= !node || !is_same_frame(node, pc);
}

static _Unwind_Reason_Code compare_frame(struct _Unwind_Context *context, void *argument) {
    struct comparison *comparison = argument;
    int was_interrupted;
    uintptr_t pc = _Unwind_GetIPInfo(context, &was_interrupted);
    bool is_ours =
        !comparison->depth && _Unwind_GetCFA(context) < (uintptr_t)(comparison->hook + 1);
    if (!pc || is_ours) return _URC_NO_REASON;
    pc -= !was_interrupted;
    if (comparison->depth == FORMAT_MAX_DEPTH) {
        comparison->differs = !meets(comparison, FORMAT_CUT);
        return _URC_NORMAL_STOP;
    }
    if (!is_left_out(comparison, pc)) {
        const struct format_node *node = expected(comparison);
        if ((comparison->differs = !node || !is_same_frame(node, pc))) return _URC_NORMAL_STOP;
        comparison->node = node->parent;
    }
    comparison->pcs[comparison->depth++] = pc;
    return _URC_NO_REASON;
}

static struct site_ref audit(struct counter *counter, const struct hook_frame *hook,
                             struct site_ref native) {
    (void)counter;
    static format_id previous;
    format_id leaf = native.site->subject;
    struct comparison comparison = {.hook = hook,
                                    .node = is_sabotaged && previous ? previous : leaf};
    previous = leaf;
    _Unwind_Backtrace(compare_frame, &comparison);
    ATOMIC_ADD(results->stacks, 1);
    ATOMIC_ADD(results->frames, comparison.depth);
    if ((comparison.differs || comparison.node) && ATOMIC_ADD(results->mismatches, 1) == 1) {
        const struct format_node *node = store_record(comparison.node ? comparison.node : leaf);
        results->first_bad_depth = comparison.depth;
        results->first_bad_offset = node->offset;
    }
    return native;
}

__attribute__((constructor)) static void start_audit(void) {
    recording_start();
    long file = KERNEL(openat, AT_FDCWD, environment_get("AUDIT_RESULTS"), O_RDWR);
    results = kernel_address(KERNEL(mmap, NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
    KERNEL(close, file);
    struct counter *counter = counter_enter();
    ATOMIC_ADD(results->too_early, counter->balances[0].allocations);
    counter_leave(counter);
    is_sabotaged = environment_get("AUDIT_SABOTAGE");
    allocator_add_refiner(audit);
}
