#include "report/findings/wording.h"

#include "report/languages/generics.h"
#include "report/model/roles.h"
#include "report/symbols/demangle.h"

enum { LONGEST_VIA = 48, NEARLY_ALL_PART = 20 };

// glibc's public names are often aliases of one with underscores.
static const char *via_name(const struct location *via) {
    const char *name = generics_replace(demangle_shorten(via->function), "__cxx11::", "");
    const struct place *place = via->frame->key.place;
    if (place && place->is_runtime && via->language == LANGUAGE_C) {
        static const char *const prefixes[] = {"__GI_", "__libc_", "_IO_new_", "_IO_", "__"};
        for (size_t i = 0; i < LENGTH(prefixes); i++)
            if (text_has_prefix(name, prefixes[i])) name += strlen(prefixes[i]);
    }
    // The end of a name says most, and a bracket at its start is part of all of it.
    for (const char *next; strlen(name) > LONGEST_VIA && name[0] != '<' &&
                           (next = strstr(name, "::")) && next < name + strcspn(name, " ,");)
        name = next + strlen("::");
    return text_clipped(name, LONGEST_VIA);
}

const char *wording_holder(const struct holder *holder) {
    if (holder->group) return location_text(holder->group->location);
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

void wording_add_line(struct finding *finding, const char *label, const struct group *group) {
    const char *text = location_text(group->location);
    if (group->via && group->via->function)
        text = text_format("%s, via %s", text, via_name(group->via));
    VECTOR_PUSH(finding->rows, (struct finding_row){label, text, group});
}

void wording_add_origin(struct finding *finding, const char *label) {
    const struct group *group = finding->group;
    wording_add_line(finding, label, group);
    if (group->callsite->caller)
        wording_add_row(finding, "called by", "%s", location_text(group->callsite->caller));
    if (group->inside) wording_add_row(finding, "inside", "%s", location_text(group->inside));
}

static const char *sizes_text(uint64_t min_size, uint64_t max_size) {
    if (min_size == max_size) return text_format("%s each", text_size(min_size));
    if (max_size > FORMAT_MAX_SMALL)
        return text_format("%s to %s each", text_bytes(min_size), text_bytes(max_size));
    return text_format("%s to %s B each", text_count(min_size), text_count(max_size));
}

const char *wording_blocks(const struct finding *finding) {
    const char *sizes = sizes_text(finding->min_size, finding->max_size),
               *type = finding->group->sort.type;
    return type ? text_format("%s, %s", type, sizes) : sizes;
}

static const char *memory_saved(const struct finding *finding) {
    uint64_t bytes = finding->saving_bytes, at_peak = finding->saving_peak_bytes;
    const char *part = at_peak >= bytes - bytes / NEARLY_ALL_PART ? "all"
                       : at_peak <= bytes / NEARLY_ALL_PART       ? "none"
                                                                  : text_bytes(at_peak);
    return text_format("about %s (%s of it at the peak)", text_bytes(bytes), part);
}

static const char *savings(const struct finding *finding, const char *allocations) {
    text_list parts = {0};
    if (finding->saving_bytes) VECTOR_PUSH(parts, memory_saved(finding));
    if (allocations) VECTOR_PUSH(parts, allocations);
    if (finding->saving_copied_bytes)
        VECTOR_PUSH(parts, text_format("%s of copying", text_bytes(finding->saving_copied_bytes)));
    if (!parts.count) return "little";
    return text_format("%s%s", text_join(parts, " and "),
                       finding->layout && !finding->saving_bytes ? ", but no memory" : "");
}

void wording_advise(struct finding *finding, enum remedy remedy, const char *allocations,
                    bool is_within_reach) {
    const struct group *group = finding->group;
    if (is_within_reach) {
        finding->remedy = remedy;
        finding->advice = language_advice(group_language(group), remedy, group->sort.container);
        finding->gain = text_format("saves %s", savings(finding, allocations));
        return;
    }
    const char *callee = group->via && group->via->function ? via_name(group->via) : "the library";
    finding->is_warning = false;
    finding->advice = text_format("%s does this for its own purposes; your line can only call it "
                                  "less, or keep less of its result",
                                  callee);
    finding->gain = text_format("a change in the library, which --own shows, would save %s",
                                savings(finding, allocations));
}

const char *wording_rough_count(uint64_t count) {
    uint64_t unit = 1;
    while (count / unit >= 100) unit *= 10;
    return text_count((count + unit / 2) / unit * unit);
}
