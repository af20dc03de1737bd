#include "report/profile/directory.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <unistd.h>

#include "report/base/files.h"
#include "report/profile/liveness.h"
#include "report/profile/process_file.h"

static int is_process_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && text_has_suffix(entry->d_name, FORMAT_SUFFIX);
}

// Also the hidden one of a process that was killed while creating it.
static int is_or_was_to_be_process_file(const struct dirent *entry) {
    return text_has_suffix(entry->d_name, FORMAT_SUFFIX);
}

static int is_subdirectory(const struct dirent *entry) {
    return entry->d_type != DT_REG && strcmp(entry->d_name, "..") != 0;
}

static bool list(const char *directory, int (*accept)(const struct dirent *), text_list *paths) {
    struct dirent **entries;
    int count = scandir(directory, &entries, accept, versionsort);
    if (count < 0) return false;
    const char *slash = text_has_suffix(directory, "/") ? "" : "/";
    for (int i = 0; i < count; i++) {
        VECTOR_PUSH(*paths, text_format("%s%s%s", directory, slash, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool directory_list(const char *directory, text_list *paths) {
    return list(directory, is_process_file, paths);
}

// A process can be named twice: through its directory and by itself, or through a copy.
static bool is_new(struct profile *profile, const struct format_header *header) {
    size_t count = table_count(&profile->identities);
    text_intern(&profile->identities,
                text_format("%" PRIx64 " %" PRIx64 " %x %s", header->run, header->start_time_ns,
                            header->pid, header->host));
    return table_count(&profile->identities) > count;
}

void directory_read(struct profile *profile, const char *path) {
    text_list files = {0};
    const char *directory = path;
    if (!directory_list(path, &files)) {
        if (errno != ENOTDIR) fail("cannot read %s: %s", path, strerror(errno));
        if (strcmp(text_base_name(path), FILES_NAMES) == 0) return; // as in `report PROFILE/*`
        VECTOR_PUSH(files, path);
        directory = dirname(text_format("%s", path));
    }
    if (!files.count)
        fail("%s holds no profile: no process recorded a *" FORMAT_SUFFIX " file there. A static "
             "or setuid program cannot be recorded.",
             path);
    VECTOR_PUSH(profile->directories, directory);
    VECTOR_EACH (file, files) {
        struct process *process = NEW(struct process);
        const char *problem = process_file_read(process, *file);
        process->is_named_alone = directory != path;
        if (problem)
            VECTOR_PUSH(profile->unreadable, text_valid(text_format("%s: %s", *file, problem)));
        else if (is_new(profile, &process->recording.header))
            profile_add_process(profile, process);
    }
}

// A damaged profile counts by its files' times, so that it is not passed over in silence.
static uint64_t last_start_ns(const char *directory) {
    text_list files = {0};
    uint64_t last = 0;
    directory_list(directory, &files);
    VECTOR_EACH (file, files) {
        struct format_header header = {0};
        struct stat status;
        if (!process_file_read_header(*file, &header) && stat(*file, &status) == 0)
            header.start_time_ns = files_modified_ns(&status);
        if (header.start_time_ns > last) last = header.start_time_ns;
    }
    return last;
}

const char *directory_find_newest(void) {
    text_list candidates = {0};
    const char *newest = NULL;
    uint64_t newest_ns = 0;
    list(".", is_subdirectory, &candidates);
    VECTOR_EACH (candidate, candidates) {
        uint64_t start_ns = last_start_ns(*candidate);
        if (start_ns <= newest_ns) continue;
        newest = (*candidate)[2] == '-' ? *candidate : *candidate + strlen("./");
        newest_ns = start_ns;
    }
    return newest;
}

const struct process *directory_find_running(const char *directory) {
    text_list files = {0};
    directory_list(directory, &files);
    VECTOR_EACH (file, files) {
        struct format_header header;
        if (!process_file_read_header(*file, &header) ||
            header.state & (FORMAT_EXITED | FORMAT_SEALED))
            continue;
        struct process *process = NEW(struct process);
        if (process_file_read(process, *file)) continue;
        if (process->ending.kind == ENDING_RUNNING || process->ending.kind == ENDING_IN_DOUBT)
            return process;
    }
    return NULL;
}

static void delete_file(const char *path) {
    if (unlink(path) != 0 && errno != ENOENT) fail("cannot delete %s: %s", path, strerror(errno));
}

void directory_clear(const char *directory) {
    text_list files = {0};
    list(directory, is_or_was_to_be_process_file, &files);
    VECTOR_EACH (file, files)
        if (process_file_is_ours(*file)) delete_file(*file);
    delete_file(text_format("%s/" FILES_NAMES, directory));
}

bool directory_store_status(const char *directory, uint64_t run, uint32_t pid, int wait_status) {
    text_list files = {0};
    const char *last = NULL, *prefix = text_format("%u.", pid);
    directory_list(directory, &files);
    VECTOR_EACH (file, files) {
        struct format_header header;
        if (text_has_prefix(text_base_name(*file), prefix) &&
            process_file_read_header(*file, &header) && header.run == run &&
            (!header.pid_namespace || liveness_is_local(&header) || !last))
            last = *file;
    }
    if (last) process_file_store_status(last, wait_status);
    return last != NULL;
}
