#include "report/symbols/source.h"

#include <ctype.h>
#include <libgen.h>
#include <limits.h>
#include <unistd.h>

#include "report/base/files.h"

enum { LONGEST_LINE = 200, LARGEST_FILE = 256 << 20 };

// Bazel compiles in this directory, which says nothing later.
#define PLACEHOLDER_DIRECTORY "/proc/self/cwd/"

// NULL unless a ".." in the path leaves a symbolic link, and so goes elsewhere than it seems to.
static char *resolve_linked_parents(const char *path) {
    for (const char *up = path; path[0] == '/' && (up = strstr(up + 1, "/../"));) {
        char *before = text_format("%.*s", (int)(up - path), path), real[PATH_MAX];
        struct stat status;
        bool is_link =
            lstat(before, &status) == 0 && S_ISLNK(status.st_mode) && realpath(before, real);
        memory_free(before);
        if (is_link) return text_format("%s%s", real, up);
    }
    return NULL;
}

const char *source_path(const char *directory, const char *file) {
    bool is_whole =
        file[0] == '/' || !directory || text_has_prefix(file, text_format("%s/", directory));
    char *path = is_whole ? text_format("%s", file) : text_format("%s/%s", directory, file);
    if (text_has_prefix(path, PLACEHOLDER_DIRECTORY)) path += strlen(PLACEHOLDER_DIRECTORY);
    for (char *resolved; (resolved = resolve_linked_parents(path));) path = resolved;
    const char *root = path[0] == '/' ? "/" : "";
    text_list parts = {0};
    for (char *rest = NULL, *part = strtok_r(path, "/", &rest); part;
         part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0 && parts.count &&
            strcmp(parts.items[parts.count - 1], "..") != 0)
            parts.count--;
        else if (strcmp(part, ".") != 0)
            VECTOR_PUSH(parts, part);
    }
    return text_format("%s%s", root, text_join(parts, "/"));
}

// A relative path is sought from the binary's directory upwards.
static int open_source(const struct place *place, const char *file, struct stat *status) {
    if (file[0] == '/') return files_open_regular(file, status);
    for (char *directory = dirname(text_format("%s", place->raw_path));
         directory[0] == '/' && directory[1]; directory = dirname(directory)) {
        int descriptor = files_open_regular(text_format("%s/%s", directory, file), status);
        if (descriptor >= 0) return descriptor;
    }
    return -1;
}

static const char *tidy(struct profile *profile, char *line) {
    if (text_has_prefix(line, "\xef\xbb\xbf")) line += 3;
    for (char *at = line; *at; at++)
        if (isspace((unsigned char)*at)) *at = ' ';
    line += strspn(line, " ");
    for (size_t length = strlen(line); length && line[length - 1] == ' ';) line[--length] = '\0';
    return *line ? profile_intern(profile, text_clipped(line, LONGEST_LINE)) : NULL;
}

static void quote_lines(struct profile *profile, FILE *file, struct location **wanted,
                        struct location **end) {
    char *line = NULL;
    size_t capacity = 0;
    for (unsigned number = 1; wanted < end && getline(&line, &capacity, file) >= 0; number++) {
        const char *text = (*wanted)->line == number ? tidy(profile, line) : NULL;
        for (; wanted < end && (*wanted)->line == number; wanted++) (*wanted)->source = text;
    }
    free(line);
}

static int by_file_and_line(const void *left, const void *right) {
    const struct location *a = *(struct location *const *)left,
                          *b = *(struct location *const *)right;
    return a->file != b->file ? strcmp(a->file, b->file) : COMPARE(a->line, b->line);
}

void source_quote(struct profile *profile, struct place *place, uint64_t built_ns) {
    VECTOR(struct location *) wanted = {0};
    VECTOR_EACH (frame, place->frames)
        VECTOR_EACH (location, (*frame)->locations)
            if (location->raw_file && location->line && !location->source)
                VECTOR_PUSH(wanted, location);
    VECTOR_SORT(wanted, by_file_and_line);
    for (size_t first = 0, end = 0; first < wanted.count; first = end) {
        const char *path = wanted.items[first]->file;
        while (end < wanted.count && wanted.items[end]->file == path) end++;
        struct stat status;
        int descriptor = open_source(place, wanted.items[first]->raw_file, &status);
        FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
        if (!file) continue;
        if (files_modified_ns(&status) <= built_ns && status.st_size <= LARGEST_FILE)
            quote_lines(profile, file, wanted.items + first, wanted.items + end);
        fclose(file);
    }
    memory_free(wanted.items);
}
