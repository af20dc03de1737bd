#include "report/model/blind_spots.h"

#include "report/languages/unfollowed.h"
#include "report/model/notice.h"
#include "report/symbols/own_heap.h"

// Each text, with the programs that it is true of.
struct blind_spot {
    struct table_entry entry;
    const char *key;
    struct names programs;
};

struct search {
    struct table spots, texts;
    const struct process *process;
};

static void add_spot(struct search *search, const char *text) {
    text = text_intern(&search->texts, text);
    names_add(&TABLE_GET(&search->spots, struct blind_spot, text)->programs,
              search->process->program);
}

static const char *own_heap_text(const struct place *place, const struct format_header *header) {
    if (place->own_heap == OWN_HEAP_JAVASCRIPT) return unfollowed_javascript;
    if (place->own_heap == OWN_HEAP_GO)
        return "Go's own heap does not use malloc, so only allocations made by C code are in this "
               "profile. Use runtime/pprof for the rest.";
    bool provides_malloc =
        header->losses & FORMAT_LOSS_OWN_MALLOC || strcmp(header->allocator, place->name) == 0;
    if (!place->own_heap || provides_malloc) return NULL;
    return text_format("%s has a copy of %s linked into it, whose blocks are not in this profile. "
                       "Link that dynamically under its usual names, or build without it.",
                       place->name, own_heap_names[place->own_heap]);
}

static void search_places(struct search *search) {
    const struct recording *recording = &search->process->recording;
    for (size_t i = 0; i < recording->places.count; i++) {
        const struct place *place = search->process->places[i];
        if (place->record.kind != FORMAT_NATIVE || place->is_runtime) continue;
        const char *text = own_heap_text(place, &recording->header);
        if (!text) text = unfollowed_runtime_in(place->name);
        if (text) add_spot(search, text);
    }
}

static void search_runtime(struct search *sightless, struct search *nameless,
                           struct runtime *runtime) {
    const struct process *process = sightless->process;
    bool has_library = false;
    for (size_t i = 0; i < process->recording.places.count; i++)
        has_library |= pattern_matches(&runtime->libraries, process->places[i]->name);
    struct runtime_gap gap = runtime->find_gap(process->recording.header.conditions, has_library);
    if (gap.text) add_spot(gap.hides_objects ? sightless : nameless, gap.text);
}

void blind_spots_report(struct model *model) {
    struct search sightless = {0}, nameless = {0};
    VECTOR_EACH (use, model->processes) {
        sightless.process = nameless.process = use->process;
        search_places(&sightless);
        for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
            if (languages[id]->runtime)
                search_runtime(&sightless, &nameless, languages[id]->runtime);
    }
    TABLE_EACH (struct blind_spot, spot, sightless.spots)
        notice_about(model, NOTICE_BLIND_SPOT, &spot->programs, spot->key);
    TABLE_EACH (struct blind_spot, spot, nameless.spots)
        notice_about(model, NOTICE_REMARK, &spot->programs, spot->key);
}
