// mlockall fails if the address space exceeds RLIMIT_MEMLOCK, as the recorder's alone usually does.
// So the program's own mappings are then locked one by one, and ours never stay locked.
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "preload/entry/recording.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"
#include "preload/system/mapping.h"
#include "preload/system/text.h"

struct request {
    int flags;
    int error;
};

static bool program_fits_limit(void) {
    char fields[128];
    if (!kernel_read_text("/proc/thread-self/statm", fields, sizeof fields)) return false;
    uint64_t size = text_read_number(&(const char *){fields}, 10) * PAGE;
    for (struct mapping own = mapping_next(0); own.start < own.end; own = mapping_next(own.end))
        size -= own.end - own.start;
    struct rlimit limit = {0};
    KERNEL(prlimit64, 0, RLIMIT_MEMLOCK, NULL, &limit);
    return size <= limit.rlim_cur;
}

// The kernel may have merged one of ours with its neighbours. As in mlockall, pages that cannot be
// faulted in are no error.
static void lock_line(const char *line, int flags) {
    uintptr_t start = text_read_number(&line, 16), end = text_read_number(&line, 16);
    while (start < end) {
        struct mapping own = mapping_next(start);
        if (own.start > start) IMAGE_NEXT(mlock2)
        ((void *)start, least(own.start, end) - start, flags & MCL_ONFAULT ? MLOCK_ONFAULT : 0);
        start = own.end;
    }
}

static void lock_each_mapping(int flags) {
    long file = KERNEL(openat, AT_FDCWD, "/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
    char bytes[PAGE], line[40] = "";
    size_t column = 0;
    for (long count; (count = KERNEL(read, file, bytes, sizeof bytes)) > 0;)
        for (long i = 0; i < count; i++) {
            if (column < sizeof line - 1) line[column++] = bytes[i];
            if (bytes[i] != '\n') continue;
            lock_line(line, flags);
            column = 0;
        }
    KERNEL(close, file);
}

static void finish_request(void *argument) {
    struct request *request = argument;
    if (request->error == ENOMEM && program_fits_limit()) {
        IMAGE_NEXT(munlockall)();
        lock_each_mapping(request->flags);
        if (request->flags & MCL_FUTURE) IMAGE_NEXT(mlockall)(request->flags & ~MCL_CURRENT);
        request->error = 0;
    }
    if (!request->error) mapping_unlock_all();
}

EXPORTED int mlockall(int flags) {
    int saved_errno = errno;
    bool is_recording = recording_is_on();
    struct request request = {flags, IMAGE_NEXT(mlockall)(flags) == 0 ? 0 : errno};
    if (is_recording) lock_call(finish_request, &request);
    errno = request.error ? request.error : saved_errno;
    return request.error ? -1 : 0;
}
