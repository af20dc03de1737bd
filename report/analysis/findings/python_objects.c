#include "report/analysis/findings/python_objects.h"

#include <math.h>
#include <sys/param.h>

enum {
    SMALLEST_NUMBER = 24,
    LARGEST_NUMBER = 32,
    LARGEST_OBJECT = 512, // larger blocks are the arrays
    OBJECT_HEADER = 16,
    STRING_HEADER = 41, // with the terminator; 8 more before Python 3.12
    WORD = sizeof(void *),
    OFFSET = sizeof(uint32_t),
};

// An element may own this many blocks, as a dict of a dozen fields does.
#define LEAST_HELD_SHARE 0.04

// Containers are whole words long.
static bool is_text(const struct format_site *site) {
    return site->max_size > STRING_HEADER && (site->min_size | site->max_size | site->bytes) % WORD;
}

void python_objects_add(struct python_mix *mix, const struct python_sort *sort, double line_live) {
    const struct format_site *site = sort->site;
    double size = (double)site->bytes / fmax((double)site->allocations, 1);
    if (size > LARGEST_OBJECT || sort->live <= 0) return;
    // The pointers are a sample, but the live blocks are a count.
    double held = sort->held >= 0.7 * sort->live ? sort->live : sort->held;
    mix->blocks += sort->live;
    mix->bytes += sort->live * size;
    mix->overhead_bytes += sort->live * sort->overhead_bytes / fmax((double)site->allocations, 1);
    mix->held += held;
    mix->held_bytes += held * size;
    if (100 * sort->live >= line_live) {
        mix->min_size = mix->max_size ? MIN(mix->min_size, site->min_size) : site->min_size;
        mix->max_size = MAX(mix->max_size, site->max_size);
    }
    if (is_text(site)) {
        mix->strings += sort->live;
        mix->text_bytes += sort->live * fmax(size - STRING_HEADER, 1);
    } else if (!sort->has_pointers && size >= SMALLEST_NUMBER && size <= LARGEST_NUMBER) {
        mix->numbers += sort->live;
    }
}

// Nested tuples of one size look like links, but a list holds the outer ones.
void python_objects_settle(struct sighting *sighting) {
    const struct python_mix *mix = &sighting->mix;
    if (sighting->array.kind == HOLDER_NONE || mix->held <= LEAST_HELD_SHARE * mix->blocks) return;
    double inner = mix->blocks - mix->held;
    if (sighting->inner_share + sighting->links < 0.25 * inner / mix->blocks) return;
    sighting->links = 0;
    sighting->array_share = mix->held / mix->blocks;
    sighting->inner_share = inner / mix->blocks;
    sighting->inner_size = inner > 0 ? (mix->bytes - mix->held_bytes) / inner : 0;
}

static void add_scaled(struct python_mix *sum, const struct callsite *callsite) {
    const struct python_mix *mix = &callsite->mix;
    double scale = mix->blocks > 0 ? (double)callsite->most_live / mix->blocks : 0;
    sum->blocks += (double)callsite->most_live;
    sum->numbers += scale * mix->numbers;
    sum->strings += scale * mix->strings;
    sum->text_bytes += scale * mix->text_bytes;
}

// Numbers and characters remain. Where there are few of either, the objects hold shared values,
// and only their headers go.
double python_objects_flatten(struct finding *finding, double data_bytes) {
    struct python_mix sum = {0};
    add_scaled(&sum, finding->callsite);
    VECTOR_EACH (nested, finding->objects->nested)
        if (nested->callsite != finding->callsite) add_scaled(&sum, nested->callsite);
    double values = sum.numbers + sum.strings;
    finding->objects->layout = sum.strings >= 0.9 * sum.blocks   ? LAYOUT_BUFFER
                               : sum.numbers >= 0.9 * sum.blocks ? LAYOUT_VALUES
                                                                 : LAYOUT_TAGGED;
    if (2 * values < (double)finding->blocks)
        return fmax(data_bytes - sum.blocks * OBJECT_HEADER, (double)finding->blocks * WORD);
    return sum.numbers * sizeof(double) + sum.strings * OFFSET + sum.text_bytes;
}
