#include "preload/store/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "preload/format.h"
#include "preload/system/environment.h"
#include "preload/system/kernel.h"

INHERITED struct destination destination;

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = hash_pair((unsigned char)*text, hash);
    return hash;
}

// Under `heapshape run`, another process comes first only if the one that it started could not
// record, and that is a gap too.
static void choose_run(const char *host, uint32_t pid) {
    destination.home = hash_text(hash_text(1, host), destination.directory.characters);
    const char *inherited = environment_get(FORMAT_RUN_VARIABLE);
    if (inherited && *inherited) {
        destination.run = text_read_number(&inherited, 16);
        uint32_t first_pid = text_read_number(&inherited, 16);
        uint64_t last = text_read_number(&inherited, 16);
        destination.is_descendant = first_pid != 0;
        destination.is_follower = first_pid ? last == destination.home : last && last != pid;
        destination.first_pid = first_pid ? first_pid : UINT32_MAX;
        return;
    }
    destination.run = hash_pair(kernel_time_ns(CLOCK_REALTIME), pid);
    destination.first_pid = pid;
}

static long make_absolute(struct text *absolute, const char *path) {
    text_set(absolute, "");
    if (path[0] != '/') {
        long size = KERNEL(getcwd, absolute->characters, sizeof absolute->characters);
        if (size < 0) return size;
        absolute->length = size - 1;
        text_add(absolute, "/");
    }
    text_add(absolute, path);
    while (absolute->length > 1 && absolute->characters[absolute->length - 1] == '/')
        absolute->characters[--absolute->length] = '\0';
    return absolute->is_cut ? -ENAMETOOLONG : 0;
}

static void add_gitignore(const char *directory) {
    static const char everything[] = "*\n";
    struct rlimit limit = {0};
    KERNEL(prlimit64, 0, RLIMIT_FSIZE, NULL, &limit);
    if (limit.rlim_cur < sizeof everything) return;
    struct text path;
    text_set(&path, directory);
    text_add(&path, "/.gitignore");
    long file = KERNEL(openat, AT_FDCWD, path.characters, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (file < 0) return;
    KERNEL(write, file, everything, sizeof everything - 1);
    KERNEL(close, file);
}

static void make_parents(char *path) {
    for (char *slash = path + 1; *slash; slash++) {
        if (*slash != '/') continue;
        *slash = '\0';
        KERNEL(mkdirat, AT_FDCWD, path, 0777);
        *slash = '/';
    }
}

static long make_directory(char *path) {
    long result = KERNEL(mkdirat, AT_FDCWD, path, 0700);
    if (result == -ENOENT) {
        make_parents(path);
        result = KERNEL(mkdirat, AT_FDCWD, path, 0700);
    }
    if (result == 0) add_gitignore(path);
    return result;
}

// On the way to the directory, another user's link is trusted if it lies in a directory of theirs.
static bool has_planted_link(char *path) {
    uid_t host = 0;
    for (char *end = path + 1;; end++) {
        char separator = *end;
        if (separator && separator != '/') continue;
        struct stat status = {0};
        *end = '\0';
        KERNEL(newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW);
        *end = separator;
        uid_t owner = status.st_uid;
        bool is_foreign = S_ISLNK(status.st_mode) && owner != 0 && owner != KERNEL(geteuid);
        if (!separator || (is_foreign && owner != host)) return is_foreign;
        host = owner;
    }
}

static long use_named_directory(const char *path) {
    long result = make_absolute(&destination.directory, path);
    if (result < 0) return result;
    if (has_planted_link(destination.directory.characters)) return -DESTINATION_PLANTED_LINK;
    result = make_directory(destination.directory.characters);
    return result == -EEXIST ? 0 : result;
}

// Whatever already has the name is not ours to write into.
static long use_new_directory(const char *program, uint32_t pid) {
    struct text *directory = &destination.directory;
    long result = -EEXIST;
    for (unsigned attempt = 1; result == -EEXIST; attempt++) {
        if ((result = make_absolute(directory, "heapshape.")) < 0) break;
        text_add(directory, program);
        text_add(directory, ".");
        text_add_number(directory, pid, 10);
        if (attempt > 1) {
            text_add(directory, ".");
            text_add_number(directory, attempt, 10);
        }
        result = directory->is_cut ? -ENAMETOOLONG : make_directory(directory->characters);
    }
    return result;
}

long destination_choose(const char *program, const char *host, uint32_t pid) {
    const char *named = environment_get(FORMAT_OUT_VARIABLE);
    long result = named && *named ? use_named_directory(named) : use_new_directory(program, pid);
    choose_run(host, pid);
    return result;
}

void destination_pass_on(void) {
    struct text run;
    text_set(&run, "");
    text_add_number(&run, destination.run, 16);
    text_add(&run, ":");
    text_add_number(&run, destination.first_pid, 16);
    text_add(&run, ":");
    text_add_number(&run, destination.home, 16);
    destination.run_entry = environment_set(FORMAT_RUN_VARIABLE, run.characters);
    if (destination.directory.length && !destination.directory.is_cut)
        destination.out_entry =
            environment_set(FORMAT_OUT_VARIABLE, destination.directory.characters);
}
