// Compares the stack stored for every allocation, cached or not, with what libgcc unwinds. All
// processes add their results to the file $AUDIT_RESULTS. With $AUDIT_SABOTAGE set, each allocation
// is given the stack of the one before, as by a stale cache.
#include <fcntl.h>
#include <sys/mman.h>
#include <unwind.h>

#include "preload/heap/site.h"
#include "preload/hooks/call.h"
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
    bool is_cut;
};

static bool is_same_frame(const struct format_node *node, uintptr_t pc) {
    struct dl_find_object object;
    if (_dl_find_object((void *)pc, &object) != 0)
        return !node->place && node->offset == FORMAT_UNKNOWN_CODE;
    const struct module *module = module_loaded_as(object.dlfo_link_map);
    return module && module->place == node->place &&
           node->offset == pc - object.dlfo_link_map->l_addr;
}

static _Unwind_Reason_Code compare_frame(struct _Unwind_Context *context, void *argument) {
    struct comparison *comparison = argument;
    int was_interrupted;
    uintptr_t pc = _Unwind_GetIPInfo(context, &was_interrupted);
    bool is_ours =
        !comparison->depth && _Unwind_GetCFA(context) < (uintptr_t)(comparison->hook + 1);
    if (!pc || is_ours) return _URC_NO_REASON;
    const struct format_node *node = comparison->node ? store_record(comparison->node) : NULL;
    comparison->is_cut = comparison->depth == FORMAT_MAX_DEPTH;
    if (comparison->is_cut)
        comparison->differs = !node || node->place || node->offset != FORMAT_CUT;
    else
        comparison->differs = !node || !is_same_frame(node, pc - !was_interrupted);
    if (comparison->differs) return _URC_NORMAL_STOP;
    comparison->node = node->parent;
    comparison->depth++;
    return comparison->is_cut ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

static struct site_ref audit(struct thread *thread, const struct call *call) {
    const struct hook_frame *hook = call->hook;
    struct site_ref native = site_of_caller(thread, hook, 0);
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
    process_start();
    long file = KERNEL(openat, AT_FDCWD, environment_get("AUDIT_RESULTS"), O_RDWR);
    results = kernel_address(KERNEL(mmap, NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
    KERNEL(close, file);
    ATOMIC_ADD(results->too_early, thread_current->levels[0].allocations);
    is_sabotaged = environment_get("AUDIT_SABOTAGE");
    site_set_refiner(audit);
}
