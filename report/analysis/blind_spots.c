#include "report/analysis/blind_spots.h"

#include "report/analysis/notice.h"
#include "report/symbols/own_heap.h"

#define JAVASCRIPT                                                                                 \
    "JavaScript objects live in the engine's own heap and are not in this profile. Use node "      \
    "--heap-prof for those."

// Runtimes that take most objects from heaps of their own, by the name of a file that they load.
static struct {
    struct pattern file;
    const char *text;
} runtimes[] = {
    {{.source = "^libjulia"},
     "Julia pools its small objects, which never reach malloc and are not in this profile. Use "
     "Profile.Allocs for those."},
    {{.source = "^libjvm\\.so"},
     "Java objects live in the JVM's own heap and are not in this profile. Use Java Flight "
     "Recorder for those."},
    {{.source = "^libv8"}, JAVASCRIPT},
    {{.source = "^(libruby|ruby[0-9.]*$|(lib)?php[0-9.-]*(fpm[0-9.]*)?(\\.so)?$|libcoreclr\\.so|"
                "libmono|beam\\.smp|libgc\\.so|libluajit|luajit|libHSrts|libR\\.so)"},
     "this runtime takes most objects from pools of its own, which are not in this profile. Use "
     "its own profiler for those."},
};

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
    if (place->own_heap == OWN_HEAP_JAVASCRIPT) return JAVASCRIPT;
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

// The recorder looks for CPython only as a process starts.
static const char *unfollowed_python_text(unsigned conditions, bool has_library) {
    if (conditions & FORMAT_PYTHON_FOLLOWED) return NULL;
    if (conditions & FORMAT_PYTHON_UNKNOWN) return "this Python version or build is not known";
    if (conditions & FORMAT_PYTHON_DISABLED) return "HEAPSHAPE_PYTHON=0 was set";
    return has_library ? "libpython was loaded by dlopen, and is not in LD_PRELOAD" : NULL;
}

static void search_places(struct search *search) {
    const struct recording *recording = &search->process->recording;
    for (size_t i = 0; i < recording->places.count; i++) {
        const struct place *place = search->process->places[i];
        if (place->record.kind != FORMAT_NATIVE || place->is_runtime) continue;
        const char *text = own_heap_text(place, &recording->header);
        for (size_t k = 0; !text && k < LENGTH(runtimes); k++)
            if (pattern_matches(&runtimes[k].file, place->name)) text = runtimes[k].text;
        if (text) add_spot(search, text);
    }
}

static void search_python(struct search *sightless, struct search *nameless) {
    const struct process *process = sightless->process;
    unsigned conditions = process->recording.header.conditions;
    bool has_library = false;
    for (size_t i = 0; i < process->recording.places.count; i++)
        has_library |= text_has_prefix(process->places[i]->name, "libpython3");
    const char *cause = unfollowed_python_text(conditions, has_library);
    if (cause && conditions & FORMAT_PYTHON_ON_MALLOC)
        add_spot(nameless, text_format("%s, so callsites are the interpreter's.", cause));
    else if (cause)
        add_spot(
            sightless,
            text_format("%s, so objects in its pools are not seen and callsites are the "
                        "interpreter's. %s.",
                        cause,
                        conditions & FORMAT_PYTHON_FREE_THREADED
                            ? "Use a build that is not free-threaded"
                            : "PYTHONMALLOC=malloc has them counted, unless -E or -I is given"));
}

void blind_spots_report(struct model *model) {
    struct search sightless = {0}, nameless = {0};
    VECTOR_EACH (use, model->processes) {
        sightless.process = nameless.process = use->process;
        search_places(&sightless);
        search_python(&sightless, &nameless);
    }
    TABLE_EACH (struct blind_spot, spot, sightless.spots)
        notice_about(model, NOTICE_BLIND_SPOT, &spot->programs, spot->key);
    TABLE_EACH (struct blind_spot, spot, nameless.spots)
        notice_about(model, NOTICE_REMARK, &spot->programs, spot->key);
}
