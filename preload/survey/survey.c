#include "preload/survey/survey.h"

#include "preload/survey/census.h"
#include "preload/survey/timeline.h"

static void take_census(void *unused) {
    (void)unused;
    census_take();
}

void survey_run(struct counter *counter) {
    struct due due = counter->due;
    counter->due = (struct due){0};
    if (due.is_clock_reading) timeline_note(due.live_bytes);
    if (due.is_census) lock_call(take_census, NULL);
}
