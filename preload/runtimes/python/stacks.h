// Joins a thread's Python frames to the native frames below them: those from the innermost
// evaluation loop to the allocator. The interpreter's own are among them, and keep apart the
// objects of different types that one line makes.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_STACKS_H
#define HEAPSHAPE_RUNTIMES_PYTHON_STACKS_H

#include "preload/count/site.h"

// False if the native stack shows that the thread is not running Python. Any thread state that it
// once had may then be gone.
bool stacks_may_be_in_python(struct counter *counter, struct site_ref native);

// A site in layer 0; none if the thread has no Python frames.
struct site_ref stacks_find_site(struct counter *counter, const struct hook_frame *hook);

#endif
