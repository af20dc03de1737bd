// Tells a block that has taken over a smaller one's contents from one that merely came after it.
#ifndef HEAPSHAPE_SURVEY_COPY_CHECK_H
#define HEAPSHAPE_SURVEY_COPY_CHECK_H

#include "preload/count/growth.h"

// While both blocks are still there. Takes the lock.
void copy_check(const struct suspected_copy *copy);

#endif
