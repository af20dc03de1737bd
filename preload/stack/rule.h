// How to get from a frame to its caller's, remembered for each code address.
#ifndef HEAPSHAPE_STACK_RULE_H
#define HEAPSHAPE_STACK_RULE_H

#include "preload/stack/module.h"

enum rule_kind {
    RULE_PLAIN,     // the return address lies just below the frame base
    RULE_INDIRECT,  // the same, but the base is read from the stack: a realigned frame
    RULE_SIGNAL,    // all is read from a signal context, and the caller made no call
    RULE_OUTERMOST, // the thread began here
    RULE_NO_TABLE,
    RULE_UNUSUAL, // needs registers that a walk does not track
};

enum rule_base { RULE_FROM_SP, RULE_FROM_FP, RULE_FROM_FRAME, RULE_UNSAVED };

// The frame base is the caller's stack pointer.
struct rule {
    uintptr_t pc;
    const struct module *module;
    uint32_t serial; // the rule holds while this equals the module's
    int32_t frame_offset;
    union {
        uint32_t function; // the low half of its address
        int32_t pc_offset; // from the stack pointer, for RULE_SIGNAL
    };
    int16_t fp_offset;
    uint8_t kind;
    uint8_t frame_base : 4;
    uint8_t fp_base : 4;
};

static_assert(sizeof(struct rule) == 32, "a rule must not span two cache lines");

struct rule_table {
    unsigned shift;
    size_t mask;
    size_t count;
    __attribute__((aligned(sizeof(struct rule)))) struct rule rules[];
};

// Read without the lock: a table that has been outgrown stays mapped.
extern INTERNAL struct rule_table *rule_table;

// The entry for `pc`, or the empty one where it belongs.
HOT struct rule *rule_entry(struct rule_table *table, uintptr_t pc) {
    size_t i = hash_pair(pc, 0) >> table->shift;
    for (uintptr_t held; (held = LOAD(table->rules[i].pc)) != pc && held;)
        i = (i + 1) & table->mask;
    return &table->rules[i];
}

// NULL if the rule has yet to be learned.
HOT const struct rule *rule_find(uintptr_t pc) {
    const struct rule *rule = rule_entry(LOAD(rule_table), pc);
    uint32_t serial = LOAD(rule->serial);
    return serial && rule->pc == pc && serial == LOAD(rule->module->serial) ? rule : NULL;
}

bool rule_start(void);

// NULL for code outside any module. Call it through lock_call; the result lasts until the next.
const struct rule *rule_learn(uintptr_t pc);

#endif
