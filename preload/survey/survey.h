// Does the work that counting has found to be due, which is all that looks at the clock or at the
// contents of memory.
#ifndef HEAPSHAPE_SURVEY_SURVEY_H
#define HEAPSHAPE_SURVEY_SURVEY_H

#include "preload/count/counter.h"

void survey_run(struct counter *counter, size_t filled);

// Follows any counting that may have left work due, before the counter is left. If a block was
// born, `filled` says how many of its bytes the allocator has written.
HOT void survey_if_due(struct counter *counter, size_t filled) {
    if (counter->due.tasks) survey_run(counter, filled);
}

// Takes the last evidence, before exit or exec. Needs the lock's private stack.
void survey_finish(void);

#endif
