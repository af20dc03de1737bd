#include "report/run/library.h"

#include <errno.h>
#include <libgen.h>
#include <unistd.h>

#include "report/base/text.h"

#define LIBRARY_NAME "libheapshape.so"

// The loader splits LD_PRELOAD at spaces and colons, and expands dollars.
#define SEPARATORS " :"
#define UNSAFE SEPARATORS "$"

static const char *real_path(const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? text_format("%s", resolved) : NULL;
    free(resolved);
    return copy;
}

// Installed, the tool is in bin; in bazel-bin, it is in report.
static const char *find_beside_tool(void) {
    const char *tool = real_path("/proc/self/exe");
    if (!tool) fail("cannot find its own executable: /proc/self/exe: %s", strerror(errno));
    const char *prefix = dirname(dirname(text_format("%s", tool)));
    const char *path = real_path(text_format("%s/lib/" LIBRARY_NAME, prefix));
    if (!path) path = real_path(text_format("%s/preload/" LIBRARY_NAME, prefix));
    if (!path) fail("cannot find %s/lib/" LIBRARY_NAME "; install it beside the tool", prefix);
    return path;
}

struct library library_find(void) {
    const char *path = find_beside_tool(), *parent = getenv("TMPDIR");
    if (!strpbrk(path, UNSAFE)) return (struct library){path, NULL};
    if (!parent || parent[0] != '/' || strpbrk(parent, UNSAFE)) parent = "/tmp";
    char *directory = mkdtemp(text_format("%s/heapshape-XXXXXX", parent));
    const char *link = directory ? text_format("%s/" LIBRARY_NAME, directory) : NULL;
    if (!link || symlink(path, link) != 0)
        fail("LD_PRELOAD cannot hold the path %s, and no link to it can be made in %s: %s", path,
             parent, strerror(errno));
    return (struct library){link, directory};
}

// A second copy of the recorder would count everything again.
const char *library_preload_list(const struct library *library) {
    text_list entries = {0};
    VECTOR_PUSH(entries, library->path);
    char *rest = text_format("%s", getenv("LD_PRELOAD") ? getenv("LD_PRELOAD") : "");
    for (const char *entry; (entry = strsep(&rest, SEPARATORS));)
        if (*entry && strcmp(text_base_name(entry), LIBRARY_NAME) != 0) VECTOR_PUSH(entries, entry);
    return text_join(entries, ":");
}

void library_remove_link(const struct library *library) {
    if (!library->link_directory) return;
    unlink(library->path);
    rmdir(library->link_directory);
}
