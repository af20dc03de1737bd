// Does the work that counting has found to be due: censuses, and points of the timeline.
#ifndef HEAPSHAPE_SURVEY_SURVEY_H
#define HEAPSHAPE_SURVEY_SURVEY_H

#include "preload/count/counter.h"

void survey_run(struct counter *counter);

// Follows any counting that may have left work due, before the counter is left.
HOT void survey_if_due(struct counter *counter) {
    if (UNLIKELY(counter_has_due(counter))) survey_run(counter);
}

#endif
