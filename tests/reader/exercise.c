#include "tests/reader/exercise.h"

#include <assert.h>
#include <jansson.h>

#include "report/findings/kinds.h"
#include "report/profile/lineage.h"
#include "report/render/diff_view.h"

// Stands in for the binaries. Frames share few lines, so that stacks merge into callsites.
static void name_frames(struct profile *profile) {
    static const char *const functions[] = {"work", "xmalloc", "std::vector<int>::grow", NULL, "f"};
    TABLE_EACH (struct frame, frame, profile->frames) {
        const struct place *place = frame->key.place;
        if (!place || frame->key.offset % 7 == 0) continue;
        frame->is_named = true;
        frame->locations.items[0] = (struct location){
            .frame = frame,
            .function = functions[frame->key.offset % LENGTH(functions)],
            .file = place->path,
            .line = frame->key.offset % 13,
            .language = frame->key.offset % LANGUAGE_COUNT,
        };
    }
}

static void check_sums(const struct layer_use *layer) {
    struct counters sum = model_sum_from(layer, 0);
    assert(sum.allocations == layer->totals.allocations);
    assert(sum.bytes == layer->totals.bytes);
    assert(sum.peak_bytes == layer->totals.peak_bytes);
    assert(sum.frees + sum.unfreed_blocks == sum.allocations);
    assert(sum.unfreed_bytes <= sum.peak_bytes && sum.peak_bytes <= sum.bytes);
    assert(sum.reallocs == sum.reallocs_in_place + sum.reallocs_copied + sum.reallocs_remapped);
}

static void check_text(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) assert((uint8_t)text[i] >= ' ' || text[i] == '\n');
}

static void check_json(const char *text, size_t size) {
    json_t *parsed = json_loadb(text, size, 0, NULL);
    assert(parsed);
    json_decref(parsed);
}

static void render_diff_with_itself(FILE *out, const struct model *model, const struct view *view) {
    render_diff_text(out, comparison_build(model, model), view);
}

static const struct {
    renderer *render;
    void (*check)(const char *text, size_t size);
} formats[] = {
    {render_text, check_text}, {render_json, check_json}, {render_folded, check_text},
    {render_html, NULL},       {render_pprof, NULL},      {render_diff_with_itself, check_text},
};

static void render_all(const struct model *model) {
    for (size_t i = 0; i < LENGTH(formats); i++) {
        char *text;
        size_t size;
        FILE *out = open_memstream(&text, &size);
        formats[i].render(out, model, &(struct view){.shows_stacks = true});
        fclose(out);
        if (formats[i].check) formats[i].check(text, size);
        free(text);
    }
}

struct outcome exercise(const uint8_t *bytes, size_t size, bool is_running) {
    struct process *process = NEW(struct process);
    *process = (struct process){.path = "1.heapshape",
                                .ending.kind = is_running ? ENDING_RUNNING : ENDING_NORMAL};
    const char *problem = recording_parse(&process->recording, bytes, size, is_running);
    if (problem) return (struct outcome){.problem = problem};
    struct profile *profile = profile_new();
    VECTOR_PUSH(profile->directories, "profile");
    profile_add_process(profile, process);
    lineage_trace(profile);
    name_frames(profile);
    const struct model *model = kinds_judge(profile, NEW(struct selection));
    VECTOR_EACH (layer, model->layers) check_sums(layer);
    render_all(model);
    return (struct outcome){.model = model};
}
