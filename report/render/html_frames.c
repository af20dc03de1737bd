#include "report/model/roles.h"
#include "report/render/html_parts.h"
#include "report/symbols/demangle.h"

enum { LONGEST_FUNCTION = 200 };

// Locations that would look the same share a number.
struct frame_number {
    struct table_entry entry;
    struct {
        const char *function;
        const void *where; // the file's name, or else the frame
        uint32_t line;
        uint32_t role;
    } key;
    size_t position; // from 1
};

struct html_frames html_frames_new(const struct model *model, const struct view *view) {
    return (struct html_frames){view,
                                model,
                                .frames = json_array(),
                                .sources = json_object(),
                                .strings = json_pack("[n]"),
                                .string_numbers = json_object()};
}

static const char *short_name(const struct location *location) {
    if (!location->function) return NULL;
    return text_clipped(demangle_shorten(location->function), LONGEST_FUNCTION);
}

json_t *html_function_name(const struct location *location) {
    return json_pack("s?", short_name(location));
}

static json_t *string_number(struct html_frames *frames, const char *text) {
    if (!text) return json_of_count(0);
    json_t *number = json_object_get(frames->string_numbers, text);
    if (!number) {
        number = json_of_count(json_array_size(frames->strings));
        json_object_set_new(frames->string_numbers, text, number);
        json_array_append_new(frames->strings, json_string(text));
    }
    return json_incref(number);
}

// [line, whether it is the user's code, function, file, address, whole name], without the absent
// texts at the end. A shortened name is there whole too, so that a search finds what --focus does.
static json_t *json_of_frame(struct html_frames *frames, const struct location *location) {
    const char *name = short_name(location);
    bool is_shortened = name && strcmp(name, location->function) != 0;
    const char *texts[] = {name, location->file, location->file ? NULL : location_address(location),
                           is_shortened ? location->function : NULL};
    size_t count = LENGTH(texts);
    while (count && !texts[count - 1]) count--;
    json_t *frame =
        json_pack("[oi]", json_of_count(location->line), role_stands_out(location, frames->model));
    for (size_t i = 0; i < count; i++)
        json_array_append_new(frame, string_number(frames, texts[i]));
    return frame;
}

size_t html_frame(struct html_frames *frames, const struct location *location, bool has_source) {
    struct frame_number *number =
        TABLE_GET(&frames->frame_numbers, struct frame_number, location->function,
                  location->file ? (const void *)location->file : location->frame, location->line,
                  role_of(location, frames->model->selection));
    if (!number->position) {
        json_array_append_new(frames->frames, json_of_frame(frames, location));
        number->position = json_array_size(frames->frames);
    }
    if (has_source && location->source && !frames->view->hides_source)
        json_object_set_new(frames->sources, text_format("%zu", number->position - 1),
                            string_number(frames, location->source));
    return number->position - 1;
}
