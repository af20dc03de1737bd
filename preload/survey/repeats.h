// Compares an even sample of the small live blocks, to find those with the same contents.
#ifndef HEAPSHAPE_SURVEY_REPEATS_H
#define HEAPSHAPE_SURVEY_REPEATS_H

#include <stdint.h>

// `blocks` is how many to look at, at most. Needs the lock's private stack.
void repeats_sample(uint32_t census, uint64_t blocks);

#endif
