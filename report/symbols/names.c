#include "report/symbols/names.h"

#include <sys/param.h>

#include "report/profile/directory.h"
#include "report/profile/lineage.h"
#include "report/symbols/demangle.h"
#include "report/symbols/lines.h"
#include "report/symbols/names_file.h"
#include "report/symbols/own_heap.h"
#include "report/symbols/progress.h"
#include "report/symbols/source.h"
#include "report/symbols/types.h"

typedef VECTOR(struct frame *) frame_list;

static int by_offset(const void *left, const void *right) {
    const struct frame *a = *(struct frame *const *)left, *b = *(struct frame *const *)right;
    return COMPARE(a->key.offset, b->key.offset);
}

static struct location *outermost_of(const struct frame *frame) {
    return &frame->locations.items[frame->locations.count - 1];
}

// For what debug information has not named.
static void name_from_symbols(struct profile *profile, const struct binary *binary,
                              frame_list frames) {
    frame_list nameless = {0};
    VECTOR_EACH (frame, frames) {
        if (!outermost_of(*frame)->function) VECTOR_PUSH(nameless, *frame);
        (*frame)->is_named = true;
    }
    struct symbol *symbols = binary_find_symbols(binary, nameless.items, nameless.count);
    for (size_t i = 0; i < nameless.count; i++)
        if (symbols[i].name)
            demangle_into(profile, symbols[i].name, outermost_of(nameless.items[i]));
    memory_free(symbols);
    memory_free(nameless.items);
}

static void name_from_binary(struct profile *profile, struct place *place, struct binary *binary) {
    frame_list frames = {0};
    VECTOR_EACH (frame, place->frames)
        if (!(*frame)->is_named || binary->quality > place->quality) VECTOR_PUSH(frames, *frame);
    VECTOR_SORT(frames, by_offset);
    if (binary->dwarf && !lines_resolve(profile, binary, frames.items, frames.count)) {
        binary->quality = NAMES_SYMBOLS; // so that the next report looks again
        VECTOR_PUSH(profile->remarks,
                    text_format("Some .dwo files of %s are missing or from another build, so their "
                                "code has no lines. Keep them where the compiler wrote them; a "
                                ".dwp may not be read.",
                                place->name));
    }
    name_from_symbols(profile, binary, frames);
    // An interpreter's own copy of mimalloc lies behind the allocators that the recorder follows.
    if (!place->is_runtime && !place->interpreter_of) place->own_heap = own_heap_find(binary);
    if (binary->quality > place->quality) place->quality = binary->quality;
    // Copying or stripping a binary after it ran makes it look newer than it is.
    source_quote(profile, place, MIN(binary->modified_ns, place->first_seen_ns));
    if (binary->dwarf) types_find(profile, binary, frames.items, frames.count);
    memory_free(frames.items);
}

static const char *open_any_copy(struct binary *binary, struct place *place) {
    const char *problem = binary_open(binary, place);
    for (size_t i = 0; problem && i < place->copies.count; i++) {
        struct place copy = *place;
        copy.raw_path = place->copies.items[i];
        if (binary_open(binary, &copy)) continue;
        place->raw_path = copy.raw_path;
        problem = NULL;
    }
    return problem;
}

// Returns whether there is anything new to store. Debug information may have been installed since
// the names were stored.
static bool name_native_place(struct profile *profile, struct place *place, bool is_stored) {
    if (is_stored && (place->quality == NAMES_LINES || place->is_runtime)) return false;
    progress_update(text_format("reading the symbols of %s", place->name));
    struct binary binary;
    place->problem = open_any_copy(&binary, place);
    if (place->problem) return !is_stored && place->quality != NAMES_MISSING;
    bool is_news = !is_stored || binary.quality > place->quality;
    if (is_news) name_from_binary(profile, place, &binary);
    binary_close(&binary);
    return is_news;
}

static bool name_script_place(struct profile *profile, struct place *place, bool is_stored) {
    if (is_stored) return false;
    VECTOR_EACH (frame, place->frames) {
        if ((*frame)->is_named) continue;
        (*frame)->locations.items[0] =
            (struct location){*frame,
                              place->function,
                              place->path,
                              .line = (*frame)->key.offset,
                              .language = language_of_place(place->record.kind),
                              .raw_file = place->raw_path};
        (*frame)->is_named = true;
    }
    place->quality = NAMES_LINES;
    source_quote(profile, place, place->first_seen_ns);
    return true;
}

static void name_last_directory(struct profile *profile) {
    struct names_file file;
    names_file_open(&file, profile, profile->directories.items[profile->directories.count - 1]);
    progress_begin();
    TABLE_EACH (struct place, place, profile->places) {
        if (place->directory != profile->directories.count) continue;
        bool is_stored = names_file_apply(&file, profile, place);
        bool is_news = place->record.kind == FORMAT_NATIVE
                           ? name_native_place(profile, place, is_stored)
                           : name_script_place(profile, place, is_stored);
        if (is_news) names_file_store(&file, place);
    }
    progress_end();
    names_file_close(&file);
}

static _Noreturn void fail_for_lack_of_processes(text_list unreadable) {
    if (!unreadable.count) fail("that file holds only names; give the directory that it is in");
    VECTOR_EACH (problem, unreadable) complain("%s", *problem);
    exit(EXIT_BAD_INPUT);
}

struct profile *names_open_profiles(text_list paths) {
    struct profile *profile = profile_new();
    VECTOR_EACH (path, paths) {
        size_t known = profile->processes.count, directories = profile->directories.count;
        directory_read(profile, *path);
        if (profile->processes.count > known)
            name_last_directory(profile);
        else
            profile->directories.count = directories;
    }
    if (!profile->processes.count) fail_for_lack_of_processes(profile->unreadable);
    lineage_trace(profile);
    return profile;
}
