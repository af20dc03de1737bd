#include "preload/entry/recording.h"

#include <errno.h>
#include <pthread.h>

#include "preload/allocators/allocator.h"
#include "preload/allocators/other_allocators.h"
#include "preload/entry/message.h"
#include "preload/entry/own_file.h"
#include "preload/entry/sandbox.h"
#include "preload/entry/spawn.h"
#include "preload/runtimes/runtimes.h"
#include "preload/stack/unwinder.h"
#include "preload/store/destination.h"
#include "preload/survey/survey.h"
#include "preload/survey/timeline.h"
#include "preload/system/environment.h"
#include "preload/system/kernel.h"

enum { RETRY_NS = 1000000 };

static INHERITED bool children_can_record;

// Returns 0 or a negative errno.
static long begin_file(void) {
    long result = own_file_create();
    if (result < 0) return result;
    timeline_start();
    bool has_rules = rule_start();
    if (!has_rules) store_mark_loss(FORMAT_LOSS_MEMORY);
    process.is_recording = has_rules && !(own_file_template.losses & FORMAT_LOSS_SANITIZER);
    return 0;
}

static const char *find_obstacle(void) {
    // Its caller would choose where a privileged program creates files.
    if (environment_is_privileged()) return "the program is setuid, setgid or has capabilities";
    if (!lock_watch_for_forks()) return "it needs Linux 4.14 or later";
    if (!unwinder_load()) return MACHINE_UNWIND_LIBRARY " is not beside libc, or memory is short";
    return NULL;
}

static void start_program(void *unused) {
    (void)unused;
    process.main_thread = machine_thread_pointer();
    process.start_child = recording_start;
    thread_start(&counter_body);
    allocator_start();
    if (kernel_is_closed() || allocator_is_recorded_already()) return;
    message_start();
    own_file_describe_program();
    const char *obstacle = find_obstacle();
    if (obstacle) {
        message_cannot_record(obstacle, 0);
        return;
    }
    long result =
        destination_choose(own_file_template.program, own_file_template.host, KERNEL(getpid));
    if (result == 0) result = begin_file();
    // A descendant's output may be another program's input. Its launch is in the profile.
    if (result < 0 && !destination.is_descendant)
        message_cannot_record(destination.directory.characters, -result);
    children_can_record = result == 0;
    if (!children_can_record) return;
    other_allocators_hook();
    spawn_hook_by_descriptor();
}

// Another thread may have been changing anything at the fork, so nothing is carried over.
static void start_forked_child(void *unused) {
    (void)unused;
    process.is_recording = false;
    if (!children_can_record) return;
    own_file_describe_child();
    if (begin_file() < 0) store_mark_loss(FORMAT_LOSS_CHILD);
}

static void start_locked(void) {
    if (process.last_generation) {
        store_leave_parent();
        block_map_unmap();
        lock_reset_statics();
    }
    lock_call(process.last_generation ? start_forked_child : start_program, NULL);
    process.first_generation = process.last_generation + 1;
    process_next_generation();
}

void recording_start(void) {
    // A signal handler forked inside a hook, which will go on using the parent's state.
    if (thread_is_inside_hook()) {
        store_mark_loss(FORMAT_LOSS_CHILD);
        store_shield_parent();
        return;
    }
    if (!process.last_generation) kernel_start_clock();
    if (!process.last_generation && environment_get(SANDBOX_VARIABLE)) kernel_close();
    lock_acquire();
    if (!fork_guard.generation) start_locked();
    lock_release();
}

void recording_stop(unsigned loss) {
    lock_acquire();
    store_mark_loss(loss);
    process.is_recording = children_can_record = false;
    store_close();
    process_next_generation();
    lock_release();
}

static void finish_locked(void *is_exit) {
    static uint64_t finished_ns;
    survey_finish();
    // A search of PATH tries one exec after another.
    if (!is_exit && finished_ns && kernel_time_ns(CLOCK_MONOTONIC) - finished_ns < RETRY_NS) return;
    timeline_finish();
    long trimmed = store_trim();
    finished_ns = kernel_time_ns(CLOCK_MONOTONIC);
    if (!is_exit || store_header->state & FORMAT_EXITED) return;
    ATOMIC_OR(store_header->state, FORMAT_EXITED);
    if (store_header->pid == destination.first_pid) message_at_exit(trimmed == -ENOENT);
}

void recording_finish(bool is_exit) {
    if (process_owns_caller()) lock_call(finish_locked, is_exit ? &is_exit : NULL);
}

static void pass_on_destination(void *unused) {
    (void)unused;
    if (destination.run) destination_pass_on();
}

// A child gets its file at once, while it still has the privileges to create it.
__attribute__((constructor)) static void before_main(void) {
    recording_start();
    lock_call(pass_on_destination, NULL);
    runtimes_start();
    pthread_atfork(NULL, NULL, recording_start);
}

__attribute__((destructor)) static void after_main(void) { recording_finish(true); }
