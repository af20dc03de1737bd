// Walks the calling thread's stack by the learned rules.
#ifndef HEAPSHAPE_STACK_WALK_H
#define HEAPSHAPE_STACK_WALK_H

#include "preload/format.h"
#include "preload/system/machine.h"

struct walk_frame {
    uint64_t offset;
    format_id place;
    uint32_t function; // the same for all frames of one function in a place
};

struct walk_read {
    const uintptr_t *slot;
    uintptr_t value;
};

// The part of a thread's own stack that walks have been through, which stays mapped.
struct stack_extent {
    uintptr_t low;
    uintptr_t top;
};

// A frame takes at most three reads: the frame pointer, the frame base and the return address.
enum { WALK_MAX_READS = 3 * FORMAT_MAX_DEPTH + 1 };

// Leaf first. If `is_repeatable`, any walk that gets the same values from `reads`, in order, finds
// the same frames.
struct walk {
    unsigned frame_count;
    unsigned read_count;
    bool is_repeatable;
    struct walk_frame frames[FORMAT_MAX_DEPTH + 1];
    struct walk_read reads[WALK_MAX_READS];
};

// Finds at least one frame, and never faults, whatever the unwind tables say. The last is the one
// that holds the address `ceiling`, if any does.
void walk_stack(struct walk *walk, struct stack_extent *extent, const struct hook_frame *hook,
                uintptr_t ceiling);

#endif
