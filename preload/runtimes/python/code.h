// Turns a frame into a function and a line. The frame's code object lives while the frame does,
// but afterwards another may get its address.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_CODE_H
#define HEAPSHAPE_RUNTIMES_PYTHON_CODE_H

#include "preload/runtimes/python/interpreter.h"
#include "preload/stack/walk.h"

enum { CODE_LIFE_ORDER = 12, CODE_PLACE_ORDER = 10 };

// How many code objects have been freed: in all, and at the addresses of each hash.
struct code_deaths {
    uint64_t total;
    uint32_t near[1 << CODE_LIFE_ORDER];
};

// One thread's cache.
struct code_places {
    struct code_place {
        const void *code;
        uint32_t life;
        format_id place;
    } entries[1 << CODE_PLACE_ORDER];
};

extern INTERNAL struct code_deaths code_deaths;

// With the code's address, this tells one code object from all that were there before.
HOT uint32_t *code_life(const void *code) {
    return &code_deaths.near[hash_pair((uintptr_t)code, 0) >> (64 - CODE_LIFE_ORDER)];
}

HOT const void *code_of_frame(const void *frame) {
    return PYTHON_FIELD(const void *, frame, python.layout.frame.code);
}

// Differs for each instruction of a code object: an index in 3.10, later the low half of a pointer.
HOT uint32_t code_instruction_of_frame(const void *frame) {
    return PYTHON_FIELD(uint32_t, frame, python.layout.frame.instruction);
}

// The same for every copy of the code.
HOT uint32_t code_position_of_frame(const void *frame) {
    bool is_index = python.layout.code.first_traceable == ABSENT;
    return code_instruction_of_frame(frame) - (is_index ? 0 : (uintptr_t)code_of_frame(frame));
}

// Since 3.12, each call of the evaluation loop begins with such a frame, on the native stack.
bool code_is_entry_frame(const void *frame);

// The place is 0 for a frame that tracebacks leave out, or if the file is full.
struct walk_frame code_locate(const void *frame, struct code_places *known);

void code_watch_deaths(void);

#endif
