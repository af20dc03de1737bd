// Shortens recursion that branches. A function that calls itself from two places has a new stack
// for nearly every call, and the file would grow with the program's input.
//
// Folding keeps the innermost copy of each frame, in order. So the first frame that meets any test
// is the same as before, and with it the callsite. With many call sites in one recursion even their
// orders are too many, and thinning keeps only its innermost few frames.
#ifndef HEAPSHAPE_STACK_FOLD_H
#define HEAPSHAPE_STACK_FOLD_H

#include "preload/stack/walk.h"

enum { FOLD_TABLE_ORDER = 9 };

static_assert(1 << FOLD_TABLE_ORDER > FORMAT_MAX_DEPTH + 1, "the table must never fill");

// Working space, which is too large for a small thread's stack.
struct folder {
    uint16_t by_function[1 << FOLD_TABLE_ORDER]; // positions, from 1
    struct fold_frame {
        uint16_t next_like; // the next in its function with an offset that is new there, or 0
        uint16_t last_like; // for a function's first frame: its last
        bool is_repeat;
    } frames[FORMAT_MAX_DEPTH + 1];
};

// Rewrites `frames`, which are leaf first, and returns how many are left; 0 if they stay as they
// were. Of each recursion at most `reach` frames are kept.
unsigned fold_recursion(struct folder *folder, struct walk_frame *frames, unsigned count,
                        unsigned reach);

#endif
