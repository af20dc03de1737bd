#include <unistd.h>

#include "report/base/files.h"
#include "report/commands/command.h"
#include "report/commands/reading.h"
#include "report/findings/kinds.h"
#include "report/profile/directory.h"
#include "report/render/view.h"
#include "report/symbols/names.h"

static const char help[] =
    "usage: heapshape report [PROFILE...] [OPTIONS]\n\n"
    "Reports on the profiles, merged; with none, on the newest in this directory.\n\n"
    "  --format FORMAT     text, html, json, folded or pprof; else taken from -o, else text\n"
    "  -o FILE             write there, not to standard output\n"
    "  --sort COUNTER      allocations (the default), bytes, copied, peak or unfreed\n"
    "  --top N             list N callsites\n"
    "  --stacks            show the stacks behind each callsite\n"
    "  --focus REGEX       count only stacks with a matching function, file or module\n"
    "  --skip REGEX        treat matching frames as wrappers, and blame their callers\n"
    "  --own REGEX         take matching frames for your own code, and no others\n"
    "  --process PID|NAME  count only these processes\n"
    "  --pool NAME         in folded and pprof, export this pool in place of the heap\n"
    "  --no-source         leave source lines out\n"
    "  --command-lines     keep the programs' arguments, which only a terminal gets otherwise\n\n"
    "examples:\n"
    "  heapshape report --sort peak --stacks\n"
    "  heapshape report heapshape.make.4711 --process cc1plus -o report.html\n"
    "  heapshape report --skip '^pool_' --format json\n";

static const struct format formats[] = {
    {"text", {".txt"}, render_text},
    {"html", {".html", ".htm"}, render_html},
    {"json", {".json"}, render_json},
    {"folded", {".folded", ".collapsed"}, render_folded},
    {"pprof", {".pprof", ".pb.gz"}, render_pprof},
};

static const struct option options[] = {
    {"format", required_argument, NULL, READING_FORMAT},
    {"output", required_argument, NULL, 'o'},
    {"sort", required_argument, NULL, READING_SORT},
    {"top", required_argument, NULL, READING_TOP},
    {"stacks", no_argument, NULL, READING_STACKS},
    {"focus", required_argument, NULL, READING_FOCUS},
    {"skip", required_argument, NULL, READING_SKIP},
    {"own", required_argument, NULL, READING_OWN},
    {"process", required_argument, NULL, READING_PROCESS},
    {"no-source", no_argument, NULL, READING_NO_SOURCE},
    {"command-lines", no_argument, NULL, READING_COMMAND_LINES},
    {"pool", required_argument, NULL, READING_POOL},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static text_list choose_profiles(int count, char **arguments) {
    text_list paths = {0};
    for (int i = 0; i < count; i++) VECTOR_PUSH(paths, arguments[i]);
    const char *newest = paths.count ? NULL : directory_find_newest();
    if (newest) VECTOR_PUSH(paths, newest);
    if (!paths.count)
        fail("there is no profile in this directory; record one with heapshape run PROGRAM");
    return paths;
}

// A pool's blocks lie in memory that the heap may count too, so an export holds one or the other.
static void choose_layer(const struct model *model, const struct view *view, bool is_export) {
    if (view->pool && !is_export)
        fail("--pool is for folded and pprof; this format has every pool");
    model_layer_named(model, view->pool);
    if (!is_export || view->pool) return;
    VECTOR_EACH (layer, model->layers)
        if (layer->name)
            complain("this is the heap alone; --pool %s exports that pool",
                     text_quoted(layer->name));
}

static int report(int count, char **arguments) {
    struct reading reading = {0};
    for (int option;
         (option = command_next_option(&report_command, count, arguments, ":ho:", options)) >= 0;)
        reading_apply_option(&reading, option);
    renderer *render = reading_renderer(&reading, formats, LENGTH(formats));
    const struct profile *profile =
        names_open_profiles(choose_profiles(count - optind, arguments + optind));
    const struct model *model = kinds_judge(profile, &reading.selection);
    if (render != render_text || reading.output) model_complain_of_gaps(model->notices);
    choose_layer(model, &reading.view, render == render_folded || render == render_pprof);
    FILE *out = files_begin_output(reading.output);
    if (render == render_pprof && isatty(fileno(out)))
        fail("pprof's format is binary; write it to a file with -o heap.pb.gz");
    render(out, model, &reading.view);
    files_end_output(out, reading.output);
    return EXIT_SUCCESS;
}

const struct command report_command = {"report", "print or export a profile", help, .run = report};
