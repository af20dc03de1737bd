#include "preload/entry/launch.h"

#include <signal.h>

#include "preload/entry/recording.h"
#include "preload/store/records.h"
#include "preload/system/kernel.h"
#include "preload/system/text.h"

// What a process can use before the loader gets to this library, after a fork of a large one.
enum { LONGEST_START_NS = 10000000 };

static struct record_list launches, kills;
static struct format_launch *spare; // left by a failure; a search of PATH has many

struct format_launch *launch_begin(const char *path, uint32_t pid) {
    if (!recording_is_on()) return NULL;
    struct format_launch launch = {.time_ns = kernel_time_ns(CLOCK_REALTIME), .pid = pid};
    if (kernel_can_read((uintptr_t)path))
        text_copy(launch.program, sizeof launch.program, text_base_name(path));
    lock_acquire();
    struct format_launch *record = spare;
    if (record) {
        *record = launch;
        spare = NULL;
    } else {
        format_id id = records_append(&launches, FORMAT_LAUNCH, &launch, sizeof launch);
        record = id ? store_record(id) : NULL;
    }
    lock_release();
    return record;
}

struct format_launch *launch_begin_exec(const char *path) {
    struct format_launch *launch = launch_begin(path, KERNEL(getpid));
    recording_finish(false);
    return launch;
}

void launch_end(struct format_launch *launch, uint32_t pid) {
    if (!launch) return;
    launch->pid = pid;
    if (!pid) PUBLISH(spare, launch);
}

static bool has_hardly_run(int pid) {
    clockid_t its_processor_time = (clockid_t)(~(unsigned)pid << 3 | 2);
    struct timespec used;
    return KERNEL(clock_gettime, its_processor_time, &used) == 0 && used.tv_sec == 0 &&
           used.tv_nsec < LONGEST_START_NS;
}

// A group is known by its leader. A repeated signal adds nothing, so the file does not grow.
void launch_note_signal(int pid, int signal) {
    static int last_pid;
    bool is_meant_to_end =
        signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
    if (pid < -1) pid = (int)-(unsigned)pid;
    if (!is_meant_to_end || pid <= 0 || !recording_is_on() || !has_hardly_run(pid)) return;
    struct format_kill kill = {.time_ns = kernel_time_ns(CLOCK_REALTIME), .pid = pid};
    lock_acquire();
    if (pid != last_pid) records_append(&kills, FORMAT_KILL, &kill, sizeof kill);
    last_pid = pid;
    lock_release();
}
