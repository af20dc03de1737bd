// Reads the program's memory, which another thread may unmap or protect at any moment. Nothing that
// is read ever reaches the file. All of this needs the lock's private stack.
#ifndef HEAPSHAPE_SURVEY_PEEK_H
#define HEAPSHAPE_SURVEY_PEEK_H

#include "preload/system/compiler.h"

// `size` is from a word to a page.
bool peek_read(void *to, uintptr_t from, size_t size);

// Reading an absent page would fetch it from swap, or wait for the program's userfaultfd. Without
// /proc, or after setuid, every page is taken to be there.
bool peek_is_resident(uintptr_t address);

// Follows the last of those calls, before the lock is released.
void peek_end(void);

#endif
