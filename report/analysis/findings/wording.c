#include "report/analysis/findings/wording.h"

#include "report/analysis/roles.h"
#include "report/symbols/demangle.h"

enum { LONGEST_VIA = 48 };

// glibc's public names are often aliases of one with underscores.
static const char *via_name(const struct location *via) {
    const char *name = demangle_shorten(via->function);
    const struct place *place = via->frame->key.place;
    if (place && place->is_runtime && via->language == LANGUAGE_C) {
        static const char *const prefixes[] = {"__GI_", "__libc_", "_IO_new_", "_IO_", "__"};
        for (size_t i = 0; i < LENGTH(prefixes); i++)
            if (text_has_prefix(name, prefixes[i])) name += strlen(prefixes[i]);
    }
    return text_clipped(name, LONGEST_VIA);
}

const char *wording_callsite(const struct callsite *callsite) {
    const char *place = location_text(callsite->location);
    if (!callsite->via || !callsite->via->function) return place;
    return text_format("%s, via %s", place, via_name(callsite->via));
}

const char *wording_holder(const struct holder *holder) {
    if (holder->callsite) return location_text(holder->callsite->location);
    if (!holder->data) return holder->kind == HOLDER_STACK ? "an array on a stack" : "static data";
    const struct location *location = holder->data->locations.items;
    if (!location->function) return text_format("static data at %s", location_address(location));
    return text_format("the static `%s` in %s", demangle_shorten(location->function),
                       holder->data->key.place->name);
}

void wording_add_row(struct finding *finding, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(format, arguments);
    va_end(arguments);
    VECTOR_PUSH(finding->rows, (struct finding_row){label, text, NULL});
}

void wording_add_callsite(struct finding *finding, const char *label,
                          const struct callsite *callsite) {
    VECTOR_PUSH(finding->rows, (struct finding_row){label, wording_callsite(callsite), callsite});
}

const char *wording_rough_count(uint64_t count) {
    uint64_t unit = 1;
    while (count / unit >= 100) unit *= 10;
    return text_count((count + unit / 2) / unit * unit);
}
