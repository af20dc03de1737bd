// Starts and ends this process's recording.
#ifndef HEAPSHAPE_ENTRY_RECORDING_H
#define HEAPSHAPE_ENTRY_RECORDING_H

#include "preload/state/process.h"

// Happens at the first call of any hook, which may come before every constructor, and again in a
// forked child. Further calls do nothing.
void recording_start(void);

// process_is_recording, for a hook that may be the first to be called.
HOT bool recording_is_on(void) {
    if (UNLIKELY(!LOAD(fork_guard.generation))) recording_start();
    return process_is_recording();
}

// Ends the recording for good, here and in children, with the reason as a format_loss.
void recording_stop(unsigned loss);

// Takes the last evidence and trims the file, before exit or exec. Later calls are still counted.
void recording_finish(bool is_exit);

#endif
