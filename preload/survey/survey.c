#include "preload/survey/survey.h"

#include "preload/count/population.h"
#include "preload/survey/census.h"
#include "preload/survey/copy_check.h"
#include "preload/survey/timeline.h"
#include "preload/survey/unused.h"

static void take_census(void *unused) {
    (void)unused;
    census_take();
}

void survey_run(struct counter *counter, size_t filled) {
    struct due *due = &counter->due;
    due->sampled.filled = filled;
    if (due->tasks & TASK_READ_CLOCK) timeline_note(due->live_bytes);
    if (due->tasks & TASK_NOTE_BIRTH) unused_note_birth(&due->sampled);
    if (due->tasks & TASK_NOTE_DEATH) unused_note_death(&due->sampled);
    if (due->tasks & TASK_CHECK_COPY) copy_check(&due->copy);
    if (due->tasks & TASK_CENSUS) lock_call(take_census, NULL);
    due->tasks = 0;
    due->live_bytes = 0;
    due->copy.site = 0;
}

void survey_finish(void) {
    if (population_note_exit()) census_take();
    unused_finish();
}
