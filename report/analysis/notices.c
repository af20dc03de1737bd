#include "report/analysis/notices.h"

#include <inttypes.h>

#include "report/analysis/roles.h"

enum { LISTED = 3, LISTED_FILES = 5, LARGE_UNSEEN_BYTES = 64 << 20 };

struct flag_notice {
    unsigned flag;
    const char *text;
};

static const struct flag_notice losses[] = {
    {FORMAT_LOSS_DISK, "the disk was full, or its file system cannot reserve space, so calls from "
                       "new stacks were lost. Free some space, or record elsewhere."},
    {FORMAT_LOSS_FILE_LIMIT,
     "its file reached a size limit (ulimit -f, or heapshape's own of "
     "1 GiB) or could not be extended, so calls from new stacks were lost."},
    {FORMAT_LOSS_MEMORY, "the recorder ran out of memory or address space (ulimit -v), so some "
                         "blocks were lost."},
    {FORMAT_LOSS_CHILD, "a forked child could not create its file. It may have lost the right to "
                        "write to the profile's directory, had no descriptor left, or been forked "
                        "after a signal interrupted malloc."},
    {FORMAT_LOSS_NESTING, "signal handlers interrupted or jumped out of malloc too often, so some "
                          "calls were lost."},
    {FORMAT_LOSS_OWN_MALLOC,
     "malloc is defined in the executable, by an allocator or sanitizer linked into it, or in a "
     "library preloaded before heapshape, so its calls were not seen. Link the allocator "
     "dynamically, or put libheapshape.so first in "
     "LD_PRELOAD."},
    {FORMAT_LOSS_SANITIZER, "it is built with a sanitizer, which replaces the allocator, so "
                            "nothing was recorded. Profile a build without -fsanitize."},
    {FORMAT_LOSS_LAYERS, "it named more than 15 pools, and the later ones were not recorded."},
    {FORMAT_LOSS_SANDBOX, "it entered a seccomp sandbox that forbids system calls that the "
                          "recorder needs, so recording stopped there. Turn the sandbox off."},
};

static const struct flag_notice conditions[] = {
    {FORMAT_PYTHON_UNKNOWN, "this Python version or build is not known, so objects in its pools "
                            "are not seen and callsites are the interpreter's."},
    {FORMAT_PYTHON_DISABLED, "HEAPSHAPE_PYTHON=0 was set, so callsites are the interpreter's, and "
                             "objects in its pools are not seen."},
    {FORMAT_CENSUS_REFUSED, "process_vm_readv is forbidden here, so arrays of pointers and linked "
                            "nodes could not be told from other small objects."},
};

// Runtimes that take most objects from heaps of their own, by the name of a file that they load.
static struct {
    struct pattern file;
    const char *text;
} runtimes[] = {
    {{.source = "^libjulia|^julia$"},
     "Julia pools its small objects, which never reach malloc and are not in this profile. Use "
     "Profile.Allocs for those."},
    {{.source = "^libjvm\\.so"},
     "Java objects live in the JVM's own heap and are not in this "
     "profile. Use Java Flight Recorder for those."},
    {{.source = "^(libnode\\.so|libv8|node(js)?$|deno$|bun$)"},
     "JavaScript objects live in the engine's own heap and are not in this profile. Use node "
     "--heap-prof for those."},
    {{.source = "^(libruby|ruby[0-9.]*$|(lib)?php[0-9.-]*(fpm[0-9.]*)?(\\.so)?$|libcoreclr\\.so|"
                "libmono|beam\\.smp|libgc\\.so|libluajit|luajit|libHSrts|libR\\.so)"},
     "This runtime takes most objects from pools of its own, which are not in this profile. Use "
     "its own profiler for those."},
};

static PRINTF_LIKE(3) void notice(struct model *model, enum notice_kind kind, const char *format,
                                  ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(model->notices, (struct notice){kind, text_valid(text_vformat(format, arguments))});
    va_end(arguments);
}

// Distinct names, of which only the first few are spelled out.
struct names {
    struct table seen;
    text_list listed;
};

static void names_add(struct names *names, const char *name) {
    size_t count = table_count(&names->seen);
    text_intern(&names->seen, name);
    if (table_count(&names->seen) > count && count < LISTED) VECTOR_PUSH(names->listed, name);
}

static const char *names_text(const struct names *names) {
    size_t more = table_count(&names->seen) - names->listed.count;
    const char *listed = text_join(names->listed, ", ");
    return more ? text_format("%s and %s", listed, text_counted(more, "other")) : listed;
}

static void report_flags(struct model *model, const struct flag_notice *notices, size_t count,
                         bool are_losses) {
    for (const struct flag_notice *entry = notices; entry < notices + count; entry++) {
        struct names programs = {0};
        VECTOR_EACH (use, model->processes) {
            const struct format_header *header = &use->process->recording.header;
            if ((are_losses ? header->losses : header->conditions) & entry->flag)
                names_add(&programs, use->process->program);
        }
        if (!programs.listed.count) continue;
        notice(model, are_losses ? NOTICE_LOSS : NOTICE_REMARK, "%s %s: %s",
               are_losses ? "Incomplete for" : "In", names_text(&programs), entry->text);
    }
}

static void report_unreadable(struct model *model) {
    text_list files = model->profile->unreadable;
    for (size_t i = 0; i < files.count && i < LISTED_FILES; i++)
        notice(model, NOTICE_LOSS, "Incomplete: left out %s.", files.items[i]);
    if (files.count > LISTED_FILES)
        notice(model, NOTICE_LOSS, "Incomplete: left out %s.",
               text_counted(files.count - LISTED_FILES, "more unreadable file"));
}

struct last_exec {
    struct table_entry entry;
    struct {
        uint64_t run, pid;
    } key;
    uint64_t start_ns;
};

static void report_unrecorded_programs(struct model *model) {
    if (model->profile->unreadable.count) return;
    struct table execs = {0};
    VECTOR_EACH (process, model->profile->processes) {
        const struct format_header *header = &(*process)->recording.header;
        if (header->state & FORMAT_FORKED) continue;
        struct last_exec *exec = TABLE_GET(&execs, struct last_exec, header->run, header->pid);
        if (header->start_time_ns > exec->start_ns) exec->start_ns = header->start_time_ns;
    }
    struct names programs = {0};
    VECTOR_EACH (use, model->processes)
        VECTOR_EACH (launch, use->process->recording.launches) {
            const struct last_exec *exec = TABLE_FIND(
                &execs, struct last_exec, use->process->recording.header.run, launch->pid);
            if (launch->pid && (!exec || exec->start_ns < launch->time_ns))
                names_add(&programs, launch->program);
        }
    table_clear(&execs);
    if (!programs.listed.count) return;
    notice(model, NOTICE_LOSS,
           "Incomplete: %s started but left no recording. That happens when a program is static or "
           "setuid, runs as a user who cannot write to the profile, or gets an environment without "
           "LD_PRELOAD or HEAPSHAPE_OUT.",
           names_text(&programs));
}

static bool has_unknown_loss(const struct model *model) {
    unsigned known = 0, all = 0;
    for (size_t i = 0; i < LENGTH(losses); i++) known |= losses[i].flag;
    VECTOR_EACH (use, model->processes) all |= use->process->recording.header.losses;
    return all & ~known;
}

static void report_processes(struct model *model) {
    struct names running = {0}, allocators = {0};
    uint64_t unseen_frees = 0;
    VECTOR_EACH (use, model->processes) {
        const struct format_header *header = &use->process->recording.header;
        if (use->process->ending.kind == ENDING_RUNNING) names_add(&running, use->process->program);
        if (header->allocator[0] && !header->losses) names_add(&allocators, header->allocator);
        if (!(header->state & FORMAT_FORKED) && !header->losses)
            unseen_frees += use->totals.foreign_frees;
    }
    if (running.listed.count)
        notice(model, NOTICE_REMARK, "Still running: %s. These are the counts so far.",
               names_text(&running));
    if (model->summary.run_count > 1)
        notice(model, NOTICE_REMARK, "This report merges %zu runs.", model->summary.run_count);
    if (allocators.listed.count)
        notice(model, NOTICE_REMARK,
               "The allocator is %s, not glibc's. Whether a realloc that moved was copied or "
               "remapped is unknown; all count as copied.",
               names_text(&allocators));
    if (unseen_frees)
        notice(model, NOTICE_REMARK,
               "%s freed without having been seen allocated, so some code allocates behind "
               "heapshape's back: a plug-in loaded with RTLD_DEEPBIND, for one.",
               text_format("%s %s", text_counted(unseen_frees, "block"),
                           unseen_frees == 1 ? "was" : "were"));
    const char *ending = ending_text(model->summary.ending);
    if (ending_is_abrupt(model->summary.ending))
        notice(model, NOTICE_REMARK,
               "The program was %s. Every finished call is here; unfreed means live then.", ending);
}

static bool uses_place(const struct model *model, struct pattern *file) {
    VECTOR_EACH (use, model->processes)
        for (size_t i = 0; i < use->process->recording.places.count; i++) {
            const struct place *place = use->process->places[i];
            if (place->record.kind != FORMAT_NATIVE) continue;
            if (file ? !place->is_runtime && pattern_matches(file, place->name) : place->is_go)
                return true;
        }
    return false;
}

// The recorder looks for CPython only as a process starts.
static bool has_late_python(const struct model *model) {
    const unsigned looked = FORMAT_PYTHON_FOLLOWED | FORMAT_PYTHON_UNKNOWN | FORMAT_PYTHON_DISABLED;
    VECTOR_EACH (use, model->processes) {
        const struct recording *recording = &use->process->recording;
        if (recording->header.conditions & looked) continue;
        for (size_t i = 0; i < recording->places.count; i++)
            if (text_has_prefix(use->process->places[i]->name, "libpython3")) return true;
    }
    return false;
}

static bool report_own_heaps(struct model *model) {
    size_t before = model->notices.count;
    if (has_late_python(model))
        notice(model, NOTICE_REMARK,
               "libpython was loaded by dlopen, so objects in its pools are not seen and "
               "callsites are the interpreter's. Add it to LD_PRELOAD to see them.");
    if (uses_place(model, NULL))
        notice(model, NOTICE_REMARK,
               "Go's own heap does not use malloc, so only allocations made by C code are "
               "in this profile. Use runtime/pprof for the rest.");
    for (size_t i = 0; i < LENGTH(runtimes); i++)
        if (uses_place(model, &runtimes[i].file))
            notice(model, NOTICE_REMARK, "%s", runtimes[i].text);
    const struct summary *summary = &model->summary;
    uint64_t heap = model_heap(model)->totals.peak_bytes + summary->peak_overhead_bytes;
    bool is_forked = summary->highest->process->recording.header.state & FORMAT_FORKED;
    if (model->notices.count == before && model->is_complete && !is_forked &&
        summary->peak_rss_bytes > 4 * heap + LARGE_UNSEEN_BYTES)
        notice(
            model, NOTICE_REMARK,
            "Most memory did not come from malloc: RSS reached %s, the heap %s. The rest is "
            "mapped files, static data or the program's own pools, which heapshape.h can report.",
            text_bytes(summary->peak_rss_bytes), text_bytes(heap));
    return model->notices.count > before;
}

// A wrapper without a name cannot be recognised, and then takes the blame for all its callers.
static const char *suggest_skip(const struct callsite *heaviest) {
    const struct location *location = heaviest->location;
    if (location->function || heaviest->via || heaviest->stacks.count < 2 ||
        !location->frame->key.place)
        return "";
    return text_format(" If %s is only a wrapper, add --skip '0x%" PRIx64 "$'.",
                       location_text(location), location->frame->key.offset);
}

static void report_missing_names(struct model *model) {
    struct names without_lines = {0};
    struct table reported = {0};
    const struct layer_use *heap = model_heap(model);
    VECTOR_EACH (callsite, heap->callsites) {
        const struct location *location = (*callsite)->location;
        const struct place *place = location->frame->key.place;
        if (!place || location->file || place->is_runtime) continue;
        size_t count = table_count(&reported);
        if (place->problem && !location->frame->is_named && text_intern(&reported, place->key) &&
            table_count(&reported) > count && count < LISTED_FILES)
            notice(model, NOTICE_REMARK, "%s %s, so its frames have no names.", place->path,
                   place->problem);
        if (location->frame->is_named &&
            (*callsite)->counters.allocations * 20 >= heap->totals.allocations)
            names_add(&without_lines, place->name);
    }
    if (without_lines.listed.count)
        notice(model, NOTICE_REMARK,
               "No line information for %s. Build with -g, install the debug symbols, or set "
               "DEBUGINFOD_URLS.%s",
               names_text(&without_lines), suggest_skip(heap->callsites.items[0]));
    VECTOR_EACH (remark, model->profile->remarks) notice(model, NOTICE_REMARK, "%s", *remark);
}

void notices_collect(struct model *model) {
    report_unreadable(model);
    report_flags(model, losses, LENGTH(losses), true);
    report_unrecorded_programs(model);
    if (has_unknown_loss(model))
        notice(model, NOTICE_LOSS, "Incomplete, for a reason that a newer heapshape knows.");
    model->is_complete = !model->notices.count;
    report_processes(model);
    report_flags(model, conditions, LENGTH(conditions), false);
    model->is_partial_view = report_own_heaps(model);
    bool is_empty = !model->callsites.count;
    if (model->selection->focus.count)
        notice(model, NOTICE_REMARK,
               is_empty ? "No stack matches --focus."
                        : "Only stacks that match --focus are counted, in the totals too.");
    else if (is_empty && model->is_complete)
        notice(model, NOTICE_REMARK,
               "No allocations were recorded. Either the program made none, or it takes its "
               "memory from somewhere other than malloc.");
    report_missing_names(model);
}
