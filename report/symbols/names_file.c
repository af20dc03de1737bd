#include "report/symbols/names_file.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "report/base/files.h"
#include "report/symbols/own_heap.h"

enum { NAMES_VERSION = 1, MAX_INLINED = 256 };
enum { IS_COPY = 1, IS_STANDARD = 2 };

static const char *read_file(struct names_file *file) {
    struct stat status;
    int descriptor = files_open_regular(file->path, &status);
    if (descriptor < 0) return errno == ENOENT ? NULL : strerror(errno);
    FILE *in = fdopen(descriptor, "r");
    json_error_t error;
    file->root = json_loadf(in, 0, &error);
    fclose(in);
    if (!file->root) return text_format("damaged: %s", error.text);
    json_int_t version = json_integer_value(json_object_get(file->root, FILES_NAMES_KEY));
    if (version > NAMES_VERSION) return "written by a newer heapshape";
    return version && json_is_object(json_object_get(file->root, "places")) ? NULL : "not ours";
}

void names_file_open(struct names_file *file, struct profile *profile, const char *directory) {
    *file = (struct names_file){.path = text_format("%s/" FILES_NAMES, directory)};
    const char *problem = read_file(file);
    if (problem) {
        VECTOR_PUSH(profile->remarks,
                    text_valid(text_format("The stored names were not used (%s: %s). Delete that "
                                           "file to store them again.",
                                           file->path, problem)));
        json_decref(file->root);
        file->is_foreign = true;
    }
    if (problem || !file->root)
        file->root = json_pack("{s:i,s:{}}", FILES_NAMES_KEY, NAMES_VERSION, "places");
}

static void name_key(const struct frame *frame, char (*key)[24]) {
    snprintf(*key, sizeof *key, "%" PRIx64, frame->key.offset);
}

// The analysis relies on a script's frames having a file, and on no other being of its language.
static bool fits_its_place(const struct location *location) {
    unsigned kind = location->frame->key.place->record.kind;
    if (kind == FORMAT_NATIVE) return !location_language(location)->runtime;
    return location->language == language_of_place(kind) && location->file;
}

// Returns false, and leaves the frame as it was, if nothing usable is stored.
static bool apply_frame(struct profile *profile, struct frame *frame, const json_t *stored) {
    size_t before = frame->locations.count;
    frame->locations.count = 0;
    for (size_t i = 0; i < json_array_size(stored) && i < MAX_INLINED; i++) {
        const json_t *fields = json_array_get(stored, i);
        uint64_t language = json_integer_value(json_array_get(fields, 4));
        json_int_t flags = json_integer_value(json_array_get(fields, 5));
        struct location location = {
            .frame = frame,
            .function = profile_intern(profile, json_string_value(json_array_get(fields, 0))),
            .file = profile_intern(profile, json_string_value(json_array_get(fields, 1))),
            .line = json_integer_value(json_array_get(fields, 2)),
            .source = profile_intern(profile, json_string_value(json_array_get(fields, 3))),
            .language = language < LANGUAGE_COUNT ? language : LANGUAGE_C,
            .type = profile_intern(profile, json_string_value(json_array_get(fields, 6))),
            .type_size = json_integer_value(json_array_get(fields, 7)),
            .is_copy = flags & IS_COPY,
            .is_standard = flags & IS_STANDARD,
        };
        if (fits_its_place(&location)) VECTOR_PUSH(frame->locations, location);
    }
    if (frame->locations.count) return frame->is_named = true;
    frame->locations.count = before;
    return false;
}

static enum own_heap stored_own_heap(const json_t *stored) {
    const char *name = json_string_value(json_object_get(stored, "heap"));
    for (enum own_heap heap = OWN_HEAP_NONE + 1; name && heap < OWN_HEAP_COUNT; heap++)
        if (strcmp(name, own_heap_names[heap]) == 0) return heap;
    return json_is_true(json_object_get(stored, "go")) ? OWN_HEAP_GO : OWN_HEAP_NONE;
}

bool names_file_apply(const struct names_file *file, struct profile *profile, struct place *place) {
    const json_t *stored = json_object_get(json_object_get(file->root, "places"), place->key);
    uint64_t quality = json_integer_value(json_object_get(stored, "quality"));
    if (!stored || quality > NAMES_LINES || quality < place->quality) return false;
    place->quality = quality;
    place->own_heap = stored_own_heap(stored);
    bool has_all = true;
    VECTOR_EACH (frame, place->frames) {
        char key[24];
        name_key(*frame, &key);
        const json_t *locations = json_object_get(json_object_get(stored, "frames"), key);
        if (!apply_frame(profile, *frame, locations) && (*frame)->directory == place->directory)
            has_all = false;
    }
    return has_all;
}

static json_t *json_of_fields(const struct location *location) {
    int flags = (location->is_copy ? IS_COPY : 0) | (location->is_standard ? IS_STANDARD : 0);
    return json_pack(
        "[s?s?Is?iis*o*]", location->function, location->file, (json_int_t)location->line,
        location->source, location->language, flags, location->type,
        location->type && location->type_size ? json_integer(location->type_size) : NULL);
}

// What is stored for other frames stays: the report may cover only some of the directory's files.
void names_file_store(struct names_file *file, const struct place *place) {
    json_t *places = json_object_get(file->root, "places");
    json_t *frames = json_object_get(json_object_get(places, place->key), "frames");
    frames = json_is_object(frames) ? json_incref(frames) : json_object();
    VECTOR_EACH (frame, place->frames) {
        if (!(*frame)->is_named || (*frame)->directory != place->directory) continue;
        json_t *locations = json_array();
        VECTOR_EACH (location, (*frame)->locations)
            json_array_append_new(locations, json_of_fields(location));
        char key[24];
        name_key(*frame, &key);
        json_object_set_new(frames, key, locations);
    }
    json_object_set_new(places, place->key,
                        json_pack("{s:s,s:i,s:s?,s:o}", "path", place->path, "quality",
                                  place->quality, "heap", own_heap_names[place->own_heap], "frames",
                                  frames));
    file->is_changed = true;
}

static void save(const struct names_file *file) {
    char *temporary = text_format("%s.XXXXXX", file->path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) return;
    FILE *out = fdopen(descriptor, "w");
    char *text = json_dumps(file->root, JSON_COMPACT);
    bool is_written = text && fputs(text, out) >= 0;
    free(text);
    if (fclose(out) != 0 || !is_written || rename(temporary, file->path) != 0) {
        complain("cannot store names in %s: %s", file->path, strerror(errno));
        unlink(temporary);
    }
}

void names_file_close(struct names_file *file) {
    if (file->is_changed && !file->is_foreign) save(file);
    json_decref(file->root);
}
