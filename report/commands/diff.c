#include "report/base/files.h"
#include "report/commands/command.h"
#include "report/commands/reading.h"
#include "report/render/diff_view.h"

static const char help[] =
    "usage: heapshape diff OLD NEW [OPTIONS]\n\n"
    "Shows the findings that were fixed, are new or remain, and what changed at each callsite.\n\n"
    "  --format FORMAT  text, html or json; else taken from -o, else text\n"
    "  -o FILE          write there, not to standard output\n"
    "  --top N          list N callsites\n"
    "  --focus REGEX    count only stacks with a matching function, file or module\n"
    "  --skip REGEX     treat matching frames as wrappers, and blame their callers\n"
    "  --own REGEX      take matching frames for your own code, and no others\n"
    "  --process NAME   count only these processes\n"
    "  --no-source      leave source lines out\n\n"
    "example:\n"
    "  heapshape run -o before ./program     then edit and rebuild\n"
    "  heapshape run -o after ./program\n"
    "  heapshape diff before after\n";

static const struct format formats[] = {
    {"text", {".txt"}, render_diff_text},
    {"html", {".html", ".htm"}, render_diff_html},
    {"json", {".json"}, render_diff_json},
};

static const struct option options[] = {
    {"format", required_argument, NULL, READING_FORMAT},
    {"output", required_argument, NULL, 'o'},
    {"top", required_argument, NULL, READING_TOP},
    {"focus", required_argument, NULL, READING_FOCUS},
    {"skip", required_argument, NULL, READING_SKIP},
    {"own", required_argument, NULL, READING_OWN},
    {"process", required_argument, NULL, READING_PROCESS},
    {"no-source", no_argument, NULL, READING_NO_SOURCE},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static int diff(int count, char **arguments) {
    struct reading reading = {0};
    for (int option;
         (option = command_next_option(&diff_command, count, arguments, ":ho:", options)) >= 0;)
        reading_apply_option(&reading, option);
    if (count - optind != 2)
        fail("diff takes two profiles, OLD and NEW; see heapshape diff --help");
    diff_renderer *render = reading_renderer(&reading, formats, LENGTH(formats));
    const struct model *old = reading_open_model(&reading, arguments[optind]);
    const struct model *new = reading_open_model(&reading, arguments[optind + 1]);
    const struct comparison *comparison = comparison_build(old, new);
    if (render != render_diff_text || reading.output) model_complain_of_gaps(comparison->notices);
    FILE *out = files_begin_output(reading.output);
    render(out, comparison, &reading.view);
    files_end_output(out, reading.output);
    return EXIT_SUCCESS;
}

const struct command diff_command = {"diff", "compare two profiles", help, .run = diff};
