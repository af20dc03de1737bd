#include "report/model/roles.h"

#include <inttypes.h>

#include "report/languages/libraries.h"
#include "report/symbols/demangle.h"

enum { LONGEST_FUNCTION = 80 };

const char *location_address(const struct location *location) {
    const struct place *place = location->frame->key.place;
    if (!place || place->record.kind != FORMAT_NATIVE) return NULL;
    return text_format("%s+0x%" PRIx64, place->name, location->frame->key.offset);
}

bool location_matches(const struct location *location, struct pattern *pattern) {
    return pattern_matches(pattern, location->function) ||
           pattern_matches(pattern, location->file) ||
           pattern_matches(pattern, location_address(location));
}

const char *location_text(const struct location *location) {
    const char *place = location_address(location);
    if (location->file) place = text_base_name(location->file);
    if (location->file && location->line) place = text_format("%s:%u", place, location->line);
    if (!location->function) return place ? place : "[unknown]";
    const char *function = text_clipped(demangle_shorten(location->function), LONGEST_FUNCTION);
    if (!place) return function;
    return location->file ? text_format("%s in %s", place, function)
                          : text_format("%s (%s)", function, place);
}

static bool is_library(const struct location *location) {
    const struct place *place = location->frame->key.place;
    if (!place) return frame_is_gap(location->frame) || frame_is_interpreter(location->frame);
    if (place->is_runtime || location->is_standard) return true;
    // Programs have namespaces called `core`, and specialise `std::`, so a known file decides.
    if (!location->file)
        return pattern_matches(&location_language(location)->library_functions, location->function);
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (pattern_matches(&languages[id]->library_files, location->file)) return true;
    return false;
}

bool location_is_copy(const struct location *location) {
    const struct language *language = location_language(location);
    return location->is_copy || (language->read_frame && location->function &&
                                 language->read_frame(location->function, NULL).is_copy);
}

// The compiler gives a copy that it writes the line of the class, of a field or of the request.
static bool is_written_by_compiler(const struct location *location) {
    const char *source = location->source;
    return source &&
           (!strpbrk(source, "(=") || strstr(source, "derive(") || strstr(source, "= default")) &&
           location_is_copy(location);
}

static bool is_dependency(const struct location *location) {
    const struct place *place = location->frame->key.place;
    if (!place) return false;
    if (place->record.kind != FORMAT_NATIVE) return place->is_installed;
    return libraries_is_dependency(place->path, location->file);
}

static enum role find_role(const struct location *location, const struct selection *selection) {
    if (!location_language(location)->runtime && libraries_is_wrapper(location->function))
        return ROLE_WRAPPER;
    VECTOR_EACH (pattern, selection->skip)
        if (location_matches(location, *pattern)) return ROLE_WRAPPER;
    VECTOR_EACH (pattern, selection->own)
        if (location_matches(location, *pattern) && !is_written_by_compiler(location))
            return ROLE_USER;
    if (is_library(location) || is_written_by_compiler(location)) return ROLE_LIBRARY;
    return selection->own.count || is_dependency(location) ? ROLE_DEPENDENCY : ROLE_USER;
}

enum role role_of(const struct location *location, const struct selection *selection) {
    if (!location->role) ((struct location *)location)->role = find_role(location, selection);
    return location->role;
}

bool role_stands_out(const struct location *location, const struct model *model) {
    enum role role = role_of(location, model->selection);
    return role == ROLE_USER || (role == ROLE_DEPENDENCY && !model->has_own_code);
}
