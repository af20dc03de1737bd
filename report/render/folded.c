// Folded stacks, for flame-graph tools: "main;load;parse 1200".
#include <inttypes.h>

#include "report/model/roles.h"
#include "report/render/view.h"
#include "report/views/samples.h"

// Stacks that differ only in addresses are one line.
struct line {
    struct table_entry entry;
    const char *labels[]; // the key: outermost first, then NULL. The weight follows.
};

// Readers split at ";" and at line ends, and take a last word of digits for a second weight.
static const char *label_of(struct table *labels, const struct location *location) {
    const char *name = location->function ? location->function : location_text(location);
    char *label = text_format("%s", text_printable(name)), *space = strrchr(label, ' ');
    if (space && !space[1 + strspn(space + 1, "0123456789.")]) *space = '_';
    for (char *at = label; (at = strchr(at, ';'));) *at = ':';
    return text_intern(labels, label);
}

// For each frame, outermost first.
static text_list *label_frames(const struct samples *samples) {
    struct table labels = {0};
    text_list *lists = NEW_ARRAY(text_list, samples->frames.count);
    for (size_t i = 0; i < samples->frames.count; i++) {
        const struct frame *frame = samples->frames.items[i];
        for (size_t k = frame->locations.count; k-- > 0;)
            VECTOR_PUSH(lists[i], label_of(&labels, &frame->locations.items[k]));
    }
    return lists;
}

static uint64_t *weight_of(struct line *line) {
    return (uint64_t *)((char *)line->labels + line->entry.hh.keylen);
}

static struct table fold(const struct samples *samples, enum weight weight) {
    const text_list *labels = label_frames(samples);
    struct table lines = {0};
    text_list path = {0};
    VECTOR_EACH (sample, samples->stacks) {
        if (!counters_weight(sample->counters, weight)) continue;
        path.count = 0;
        for (size_t i = sample->depth; i-- > 0;)
            VECTOR_EACH (label, labels[sample->frames[i] - 1]) VECTOR_PUSH(path, *label);
        VECTOR_PUSH(path, NULL);
        size_t size = path.count * sizeof *path.items;
        struct line *line =
            table_get(&lines, path.items, size, sizeof *line + size + sizeof(uint64_t));
        *weight_of(line) += counters_weight(sample->counters, weight);
    }
    return lines;
}

void render_folded(FILE *out, const struct model *model, const struct view *view) {
    struct samples samples = samples_gather(model, view->pool);
    struct table lines = fold(&samples, model->selection->sort);
    TABLE_EACH (struct line, line, lines) {
        for (const char **label = line->labels; *label; label++) {
            fputs_unlocked(*label, out);
            putc_unlocked(label[1] ? ';' : ' ', out);
        }
        fprintf(out, "%" PRIu64 "\n", *weight_of(line));
    }
}
