// Starts and ends this process's recording.
#ifndef HEAPSHAPE_PROCESS_H
#define HEAPSHAPE_PROCESS_H

#include "preload/system/lock.h"

struct process {
    bool is_recording;
    bool is_plain;         // the fast path applies
    uint32_t first_ticket; // lower ones were an ancestor's
    uintptr_t main_thread; // the thread pointer of the thread that runs on the initial stack
};

extern INTERNAL struct process process;

// Happens at the first call of any hook, which may come before every constructor, and again in a
// forked child.
void process_start(void);

HOT bool process_is_recording(void) {
    if (UNLIKELY(!LOAD(fork_guard.ticket))) process_start();
    return LIKELY(process.is_recording) && LIKELY(fork_guard.ticket);
}

// Makes each thread take the general path once and forget its cached stacks. Needs the lock.
void process_renew_ticket(void);

// Ends the recording for good, with the reason.
void process_stop(unsigned loss);

// Whether the caller is the recorded process itself, and not a vfork child in its memory.
bool process_owns_caller(void);

// Takes the last evidence and trims the file, before exit or exec. Later calls are still counted.
void process_finish(bool is_exit);

#endif
