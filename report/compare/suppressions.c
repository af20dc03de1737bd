#include "report/compare/suppressions.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/param.h>

#include "report/symbols/demangle.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t"

static char *read_text(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) fail("cannot read %s: %s", path, strerror(errno));
    char *bytes = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&bytes, &capacity, '\0', file);
    if (ferror(file)) fail("cannot read %s: %s", path, strerror(errno));
    if (size > 0 && !bytes[size - 1])
        fail("%s holds zero bytes, as UTF-16 does; save it as UTF-8 text", path);
    char *text = text_format("%s", size > 0 ? bytes : "");
    free(bytes);
    fclose(file);
    return text;
}

// A "#" inside a word is part of it, as in {lambda()#1}.
static const char *pattern_in(const char *line, size_t length) {
    if (text_has_prefix(line, BYTE_ORDER_MARK)) {
        line += strlen(BYTE_ORDER_MARK);
        length -= strlen(BYTE_ORDER_MARK);
    }
    size_t start = strspn(line, BLANKS), end = start;
    for (size_t i = start; i < length; i++) {
        if (line[i] == '#' && (i == start || strchr(BLANKS, line[i - 1]))) break;
        if (!strchr(BLANKS, line[i])) end = i + 1;
    }
    return text_valid(text_format("%.*s", (int)(end - start), line + start));
}

void suppressions_read(suppression_list *suppressions, const char *path) {
    const char *line = read_text(path);
    for (unsigned number = 1; *line; number++) {
        size_t length = strcspn(line, "\r\n");
        const char *pattern = pattern_in(line, length);
        if (*pattern)
            VECTOR_PUSH(*suppressions,
                        (struct suppression){pattern, text_format("%s:%u", path, number), false});
        line += length;
        line += text_has_prefix(line, "\r\n") ? 2 : *line != '\0';
    }
}

// As a wildcard pattern, operator[] would not match itself.
static bool matches_name(const char *pattern, const char *name) {
    return name && (strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0);
}

// From any directory down, so that the pattern holds in every checkout.
static bool matches_path(const char *pattern, const char *path) {
    if (text_has_prefix(pattern, "./")) pattern += strlen("./");
    for (; path; path = strchr(path, '/') ? strchr(path, '/') + 1 : NULL)
        if (matches_name(pattern, path) ||
            (text_has_suffix(pattern, "/") && text_has_prefix(path, pattern)))
            return true;
    return false;
}

static bool suppress(suppression_list suppressions, const struct location *location) {
    if (!suppressions.count || !location) return false;
    const struct place *place = location->frame->key.place;
    const char *short_name = location->function ? demangle_shorten(location->function) : NULL;
    bool is_suppressed = false;
    VECTOR_EACH (suppression, suppressions) {
        const char *pattern = suppression->pattern;
        if (matches_name(pattern, location->function) || matches_name(pattern, short_name) ||
            matches_path(pattern, location->file) ||
            (place && strstr(place->name, ".so") && matches_name(pattern, place->name)))
            is_suppressed = suppression->is_used = true;
    }
    return is_suppressed;
}

// A stack that allocates inside a suppressed dependency is suppressed, whoever's line it counts on.
struct suppressed suppressions_apply(suppression_list suppressions, const struct model *model) {
    struct suppressed suppressed = {suppressions, NEW_ARRAY(bool, model->profile->stacks.count),
                                    NEW_ARRAY(struct counters, model->callsites.count)};
    VECTOR_EACH (callsite, model->callsites) {
        bool is_whole = suppress(suppressions, (*callsite)->location);
        VECTOR_EACH (stack, (*callsite)->stacks) {
            bool is_suppressed = suppress(suppressions, (*stack)->inside) || is_whole;
            suppressed.stacks[(*stack)->stack->index] = is_suppressed;
            if (!is_suppressed)
                counters_add(&suppressed.kept[(*callsite)->index], &(*stack)->counters);
        }
    }
    return suppressed;
}

bool suppressions_cover(const struct suppressed *suppressed, const struct group *group) {
    return !suppressed->kept[group->callsite->index].allocations ||
           suppress(suppressed->list, group->location) || suppress(suppressed->list, group->inside);
}

static uint64_t most_held_in_process(const struct process_use *use, uint32_t layer,
                                     const bool *is_suppressed) {
    uint64_t at_peak = 0, at_end = 0;
    for (size_t i = 0; i < use->process->recording.sites.count; i++) {
        const struct stack_use *stack = use->sites[i].stack;
        if (!stack || stack->stack->layer != layer || is_suppressed[stack->stack->index]) continue;
        at_peak += use->sites[i].peak_bytes;
        at_end += use->sites[i].live_bytes;
    }
    return MAX(at_peak, at_end);
}

static uint64_t most_held_by_callsite(const struct callsite *callsite) {
    const struct shape *shape = &callsite->shape;
    if (shape->min_size > shape->max_size) return 0;
    return MAX(shape->max_size, callsite->live.most * shape->min_size);
}

struct counters suppressions_remainder(const struct model *model, const struct layer_use *layer,
                                       const struct suppressed *suppressed) {
    struct counters sum = {.foreign_frees = layer->totals.foreign_frees};
    uint64_t peak = 0;
    VECTOR_EACH (callsite, layer->callsites) {
        const struct counters *kept = &suppressed->kept[(*callsite)->index];
        counters_add(&sum, kept);
        if (kept->allocations == (*callsite)->counters.allocations)
            peak = MAX(peak, most_held_by_callsite(*callsite));
    }
    VECTOR_EACH (use, model->processes)
        peak =
            MAX(peak, most_held_in_process(use, layer - model->layers.items, suppressed->stacks));
    sum.peak_bytes = MIN(peak, layer->totals.peak_bytes);
    return sum;
}

// A callsite's blocks are taken to have the same overhead for each byte, whenever they were live.
uint64_t suppressions_overhead(const struct layer_use *layer, const struct suppressed *suppressed,
                               enum counter counter) {
    double overhead = 0;
    VECTOR_EACH (entry, layer->callsites) {
        const struct callsite *callsite = *entry;
        const struct counters *all = &callsite->counters;
        double kept = (double)suppressed->kept[callsite->index].of[counter];
        if (counter == COUNTER_PEAK_BYTES && kept > 0)
            overhead += kept / (double)all->peak_bytes * (double)callsite->peak_overhead_bytes;
        else if (all->bytes)
            overhead += kept / (double)all->bytes * callsite->shape.overhead_bytes;
    }
    return (uint64_t)overhead;
}

uint64_t suppressions_uncopied(const struct layer_use *layer, const struct suppressed *suppressed) {
    uint64_t bytes = 0;
    VECTOR_EACH (callsite, layer->callsites)
        bytes += MIN((*callsite)->uncopied_bytes, suppressed->kept[(*callsite)->index].bytes);
    return bytes;
}
