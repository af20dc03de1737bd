// Reads the program's memory without risk to the program. All of this needs the lock's private
// stack.
#ifndef HEAPSHAPE_SURVEY_PEEK_H
#define HEAPSHAPE_SURVEY_PEEK_H

#include "preload/system/compiler.h"

enum residence {
    PAGE_RESIDENT,
    PAGE_UNTOUCHED, // and so reads as zeros, unless the program's userfaultfd supplies it
    PAGE_UNKNOWN,   // in swap, or there is no way to ask
};

// Reading any but a resident page may wait for the disk, or for another thread of the program's. So
// a block that can have a page to itself is asked about first.
enum residence peek_residence(uintptr_t address);

// Whether peek_residence has a way to ask.
bool peek_knows_residence(void);

// For memory that another thread may unmap or protect at any moment. `size` is from a word to a
// page.
bool peek_read(void *to, uintptr_t from, size_t size);

// The same for a block that the caller is allocating or freeing, and that no other thread can
// touch.
bool peek_read_own(void *to, uintptr_t from, size_t size);

// False where peek_read takes a call that a seccomp filter in force may punish. It is then kept for
// censuses, which few programs need.
bool peek_is_surely_allowed(void);

// Follows the last of those calls, before the lock is released.
void peek_end(void);

#endif
