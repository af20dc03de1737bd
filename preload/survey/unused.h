// Tells how much of a block is never written, without writing to it. A few of each site's sampled
// blocks are followed: stretches of them are hashed at birth, once in life, and at death or exit.
#ifndef HEAPSHAPE_SURVEY_UNUSED_H
#define HEAPSHAPE_SURVEY_UNUSED_H

#include "preload/count/counter.h"

// Both are cheap for a block that is not followed, and take the lock for one that is.
void unused_note_birth(const struct sampled_block *born);
void unused_note_death(const struct sampled_block *dying);

// Judges the blocks that are still live. Needs the lock's private stack.
void unused_finish(void);

#endif
