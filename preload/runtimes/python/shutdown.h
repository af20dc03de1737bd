// When CPython finalises, it frees the state of daemon threads, which may be running native code
// without the GIL. It must not do so while one of them is reading its frames.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_SHUTDOWN_H
#define HEAPSHAPE_RUNTIMES_PYTHON_SHUTDOWN_H

#include <stdbool.h>

// For each start of the interpreter.
void shutdown_hook(void);

// If this returns true, the caller's thread state lasts until shutdown_release.
bool shutdown_hold(void);
void shutdown_release(void);

#endif
