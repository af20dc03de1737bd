// Whether this process is recording, and which generation of cached knowledge is current.
//
// The generation, in `fork_guard`, is a number that rises whenever threads must forget their cached
// stacks, as after dlclose. The kernel sets it to 0 in a forked child, however the fork was made.
// One comparison with it thus tells a thread that it has nothing to do but count.
#ifndef HEAPSHAPE_STATE_PROCESS_H
#define HEAPSHAPE_STATE_PROCESS_H

#include "preload/system/lock.h"

struct process {
    bool is_recording;
    uint32_t first_generation; // lower ones were an ancestor's
    uint32_t last_generation;  // 0 until the program has started; a fork leaves it as it is
    uintptr_t main_thread;     // the thread pointer of the thread that runs on the initial stack
    void (*start_child)(void); // set at start-up, for a child whose fork ran no handler
};

extern INTERNAL struct process process;

// False before start-up.
HOT bool process_is_recording(void) {
    if (UNLIKELY(!LOAD(fork_guard.generation)) && process.start_child) process.start_child();
    return LIKELY(process.is_recording) && LIKELY(fork_guard.generation);
}

// Makes each thread catch up when it next enters. Needs the lock.
void process_next_generation(void);

// Whether the caller is the recorded process itself, and not a vfork child in its memory.
bool process_owns_caller(void);

#endif
