#include "preload/entry/own_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "preload/allocators/allocator.h"
#include "preload/stack/loader.h"
#include "preload/store/destination.h"
#include "preload/system/environment.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"
#include "preload/system/memory.h"

INHERITED struct format_header own_file_template;

// The arguments are copied, since programs overwrite them.
static INHERITED char *command;

static void copy_command(void) {
    size_t size = 0;
    for (char **argument = environment_arguments(); *argument; argument++)
        size += strlen(*argument) + 1;
    size = least(size, FORMAT_MAX_COMMAND);
    if (!size || !(command = memory_allocate(size))) return;
    own_file_template.command_size = size;
    char *at = command;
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

void own_file_describe_program(void) {
    struct format_header *header = &own_file_template;
    memcpy(header->magic, FORMAT_MAGIC, sizeof header->magic);
    header->version = FORMAT_VERSION;
    copy_command();
    if (command) text_copy(header->program, sizeof header->program, text_base_name(command));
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

void own_file_describe_child(void) {
    own_file_template.state = FORMAT_FORKED | FORMAT_FOLLOWER;
    // A parent has no pid in a namespace that it is outside of.
    if (KERNEL(getppid) == 0) own_file_template.pid_namespace = find_pid_namespace();
    own_file_template.conditions = store_header->conditions;
    own_file_template.losses =
        store_header->losses & (FORMAT_LOSS_SANITIZER | FORMAT_LOSS_VALGRIND);
}

long own_file_create(void) {
    struct format_header header = own_file_template;
    header.state |= FORMAT_NO_FLOCK | (destination.is_follower ? FORMAT_FOLLOWER : 0);
    header.run = destination.run;
    header.home = destination.home;
    header.pid = KERNEL(getpid);
    header.parent_pid = KERNEL(getppid);
    header.start_time_ns = kernel_time_ns(CLOCK_REALTIME);
    long result = store_create(destination.directory.characters, &header);
    if (result < 0) return result;
    if (header.command_size)
        PUBLISH(store_header->command, records_add_bytes(command, header.command_size));
    const struct module *executable = loader_module_at((uintptr_t)image_first()->l_ld);
    store_header->executable = executable ? executable->place : 0;
    return 0;
}
