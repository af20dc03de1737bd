#include "preload/process.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "preload/evidence/census.h"
#include "preload/evidence/timeline.h"
#include "preload/heap/allocator.h"
#include "preload/hooks/other_allocators.h"
#include "preload/hooks/sandbox.h"
#include "preload/hooks/spawn.h"
#include "preload/message.h"
#include "preload/profile/destination.h"
#include "preload/python/python.h"
#include "preload/stack/unwinder.h"
#include "preload/system/environment.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"
#include "preload/system/memory.h"
#include "preload/thread.h"

enum { RETRY_NS = 1000000 };

INHERITED struct process process = {.first_ticket = 1};

static INHERITED uint32_t last_ticket;

// What a forked child's file begins with. The arguments are copied, since programs overwrite them.
static INHERITED struct {
    bool can_record;
    struct format_header header;
    char *command;
} template;

static void copy_command(void) {
    size_t size = 0;
    for (char **argument = environment_arguments(); *argument; argument++)
        size += strlen(*argument) + 1;
    size = least(size, FORMAT_MAX_COMMAND);
    if (!size || !(template.command = memory_allocate(size))) return;
    template.header.command_size = size;
    char *at = template.command;
    for (char **argument = environment_arguments(); size; argument++) {
        text_copy(at, size, *argument);
        size -= strlen(at) + 1;
        at += strlen(at) + 1;
    }
}

static uint64_t find_pid_namespace(void) {
    struct stat status = {0};
    KERNEL(newfstatat, AT_FDCWD, FORMAT_PID_NAMESPACE_FILE, &status, 0);
    return status.st_ino;
}

static void fill_template(void) {
    struct format_header *header = &template.header;
    memcpy(header->magic, FORMAT_MAGIC, sizeof header->magic);
    header->version = FORMAT_VERSION;
    copy_command();
    if (template.command)
        text_copy(header->program, sizeof header->program, text_base_name(template.command));
    struct utsname system = {0};
    KERNEL(uname, &system);
    text_copy(header->host, sizeof header->host, system.nodename);
    text_copy(header->allocator, sizeof header->allocator, allocator.name);
    text_copy(header->launched_as, sizeof header->launched_as,
              text_base_name(environment_launched_path()));
    kernel_read_text(FORMAT_BOOT_FILE, header->boot, sizeof header->boot);
    header->pid_namespace = find_pid_namespace();
    header->losses = allocator.blindness;
}

static long create_file(void) {
    struct format_header header = template.header;
    header.state |= FORMAT_NO_FLOCK | (destination.is_follower ? FORMAT_FOLLOWER : 0);
    header.run = destination.run;
    header.home = destination.home;
    header.pid = KERNEL(getpid);
    header.parent_pid = KERNEL(getppid);
    header.start_time_ns = kernel_time_ns(CLOCK_REALTIME);
    long result = store_create(destination.directory.characters, &header);
    if (result < 0) return result;
    if (header.command_size)
        PUBLISH(store_header->command, records_add_bytes(template.command, header.command_size));
    const struct module *executable = module_at((uintptr_t)image_first()->l_ld);
    store_header->executable = executable ? executable->place : 0;
    timeline_start();
    bool has_rules = rule_start();
    if (!has_rules) store_mark_loss(FORMAT_LOSS_MEMORY);
    process.is_recording = has_rules && !(header.losses & FORMAT_LOSS_SANITIZER);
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
    allocator_start();
    process.is_plain = allocator.is_glibc;
    if (kernel_is_closed() || allocator_is_recorded_already()) return;
    message_start();
    fill_template();
    const char *obstacle = find_obstacle();
    if (obstacle) {
        message_cannot_record(obstacle, 0);
        return;
    }
    long result = destination_choose(template.header.program, template.header.host, KERNEL(getpid));
    if (result == 0) result = create_file();
    // A descendant's output may be another program's input. Its launch is in the profile.
    if (result < 0 && !destination.is_descendant)
        message_cannot_record(destination.directory.characters, -result);
    template.can_record = result == 0;
    if (!template.can_record) return;
    other_allocators_hook();
    spawn_hook_by_descriptor();
}

// Another thread may have been changing anything at the fork, so nothing is carried over.
static void start_forked_child(void *unused) {
    (void)unused;
    process.is_recording = false;
    if (!template.can_record) return;
    template.header.state = FORMAT_FORKED | FORMAT_FOLLOWER;
    // A parent has no pid in a namespace that it is outside of.
    if (KERNEL(getppid) == 0) template.header.pid_namespace = find_pid_namespace();
    template.header.conditions = store_header->conditions;
    template.header.losses = store_header->losses &(FORMAT_LOSS_SANITIZER | FORMAT_LOSS_VALGRIND);
    if (create_file() < 0) store_mark_loss(FORMAT_LOSS_CHILD);
}

static void start_locked(void) {
    if (last_ticket) {
        store_leave_parent();
        block_map_unmap();
        lock_reset_statics();
    }
    lock_call(last_ticket ? start_forked_child : start_program, NULL);
    process.first_ticket = last_ticket + 1;
    process_renew_ticket();
}

void process_start(void) {
    // A signal handler forked inside a hook, which will go on using the parent's state.
    if (thread_is_inside_hook()) {
        store_mark_loss(FORMAT_LOSS_CHILD);
        store_shield_parent();
        return;
    }
    if (!last_ticket) kernel_start_clock();
    if (!last_ticket && environment_get(SANDBOX_VARIABLE)) kernel_close();
    lock_acquire();
    if (!fork_guard.ticket) start_locked();
    lock_release();
}

void process_renew_ticket(void) { PUBLISH(fork_guard.ticket, ++last_ticket); }

void process_stop(unsigned loss) {
    lock_acquire();
    store_mark_loss(loss);
    process.is_recording = template.can_record = false;
    store_close();
    process_renew_ticket();
    lock_release();
}

bool process_owns_caller(void) {
    return fork_guard.ticket && process.is_recording && KERNEL(getpid) == store_header->pid;
}

static void finish_locked(void *is_exit) {
    static uint64_t finished_ns;
    census_take_last();
    // A search of PATH tries one exec after another.
    if (!is_exit && finished_ns && kernel_time_ns(CLOCK_MONOTONIC) - finished_ns < RETRY_NS) return;
    timeline_finish();
    long trimmed = store_trim();
    finished_ns = kernel_time_ns(CLOCK_MONOTONIC);
    if (!is_exit || store_header->state & FORMAT_EXITED) return;
    ATOMIC_OR(store_header->state, FORMAT_EXITED);
    if (store_header->pid == destination.first_pid) message_at_exit(trimmed == -ENOENT);
}

void process_finish(bool is_exit) {
    if (process_owns_caller()) lock_call(finish_locked, is_exit ? &is_exit : NULL);
}

static void pass_on_destination(void *unused) {
    (void)unused;
    if (destination.run) destination_pass_on();
}

// A child gets its file at once, while it still has the privileges to create it.
__attribute__((constructor)) static void before_main(void) {
    process_start();
    lock_call(pass_on_destination, NULL);
    python_start();
    pthread_atfork(NULL, NULL, process_start);
}

__attribute__((destructor)) static void after_main(void) { process_finish(true); }
