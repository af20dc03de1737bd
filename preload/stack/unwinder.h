// libunwind, used only through its remote interface, and only inside lock_call.
#ifndef HEAPSHAPE_STACK_UNWINDER_H
#define HEAPSHAPE_STACK_UNWINDER_H

#include "preload/stack/rule.h"
#include "preload/system/machine.h"

// Is told each frame's program counter and stack pointer; returns whether to go on.
typedef bool unwinder_visitor(uintptr_t pc, uintptr_t sp, void *context);

bool unwinder_load(void);

// Fills in the rule for `rule->pc` from the unwind tables, without reading any stack.
void unwinder_teach(struct rule *rule);

// Unwinds a real stack with all its registers. Slow.
void unwinder_walk(const uintptr_t *registers, unwinder_visitor *visit, void *context);

#endif
