// The small values that all of the JSON is made of.
#include "report/model/roles.h"
#include "report/render/json_parts.h"

enum { REAL_DIGITS = 6 };

json_t *json_of_count(uint64_t count) {
    return json_integer(count > INT64_MAX ? INT64_MAX : (json_int_t)count);
}

json_t *json_of_known_count(uint64_t count) { return count ? json_of_count(count) : json_null(); }

json_t *json_of_known_real(double value) {
    json_t *real = value > 0 ? json_real(value) : NULL;
    return real ? real : json_null();
}

json_t *json_of_texts(text_list texts) {
    json_t *list = json_array();
    VECTOR_EACH (text, texts) json_array_append_new(list, json_string(*text));
    return list;
}

json_t *json_of_notices(notice_list notices) {
    json_t *list = json_array();
    VECTOR_EACH (notice, notices) json_array_append_new(list, json_string(notice->text));
    return list;
}

json_t *json_of_counters(const struct counters *counters) {
    json_t *object = json_object();
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        json_object_set_new_nocheck(object, counter_names[i], json_of_count(counters->of[i]));
    return object;
}

json_t *json_of_location(const struct location *location, const struct view *view) {
    if (!location) return json_null();
    const struct place *place = location->frame->key.place;
    bool is_native = place && place->record.kind == FORMAT_NATIVE;
    return json_pack("{s:s?,s:s?,s:o,s:s?,s:s?,s:s?}", "function", location->function, "file",
                     location->file, "line", json_of_known_count(location->line), "source",
                     view->hides_source ? NULL : location->source, "module",
                     is_native ? place->path : NULL, "address", location_address(location));
}

// jansson leaves DEL as it is.
static int write_piece(const char *piece, size_t size, void *out) {
    for (const char *end = piece + size; piece < end; piece++)
        if (*piece == 0x7f)
            fputs("\\u007F", out);
        else
            putc_unlocked(*piece, out);
    return 0;
}

void json_print(FILE *out, json_t *value) {
    json_dump_callback(value, write_piece, out,
                       JSON_INDENT(1) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(REAL_DIGITS));
    fputc('\n', out);
    json_decref(value);
}
