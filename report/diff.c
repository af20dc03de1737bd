#include "report/base/files.h"
#include "report/command.h"
#include "report/render/diff_view.h"

static const char help[] =
    "usage: heapshape diff OLD NEW [OPTIONS]\n\n"
    "Shows the findings that were fixed, are new or remain, and what changed at each callsite.\n\n"
    "  --format FORMAT  text, html or json; else taken from -o, else text\n"
    "  -o FILE          write there, not to standard output\n"
    "  --top N          list N callsites\n"
    "  --focus REGEX    count only stacks with a matching function, file or module\n"
    "  --skip REGEX     treat matching frames as wrappers, and blame their callers\n"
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

enum { FORMAT = 256, TOP, FOCUS, SKIP, PROCESS, NO_SOURCE };

static const struct option options[] = {
    {"format", required_argument, NULL, FORMAT},
    {"output", required_argument, NULL, 'o'},
    {"top", required_argument, NULL, TOP},
    {"focus", required_argument, NULL, FOCUS},
    {"skip", required_argument, NULL, SKIP},
    {"process", required_argument, NULL, PROCESS},
    {"no-source", no_argument, NULL, NO_SOURCE},
    {"help", no_argument, NULL, 'h'},
    {0},
};

struct request {
    const char *format;
    const char *output;
    struct selection selection;
    struct view view;
};

static void apply_option(struct request *request, int option) {
    struct selection *selection = &request->selection;
    switch (option) {
    case FORMAT: request->format = optarg; break;
    case 'o': request->output = optarg; break;
    case TOP: request->view.top = command_top(optarg); break;
    case FOCUS: VECTOR_PUSH(selection->focus, command_pattern("--focus", optarg)); break;
    case SKIP: VECTOR_PUSH(selection->skip, command_pattern("--skip", optarg)); break;
    case PROCESS: selection->process = optarg; break;
    default: request->view.hides_source = true; break;
    }
}

static int diff(int count, char **arguments) {
    struct request request = {0};
    for (int option;
         (option = command_next_option(&diff_command, count, arguments, ":ho:", options)) >= 0;)
        apply_option(&request, option);
    if (count - optind != 2)
        fail("diff takes two profiles, OLD and NEW; see heapshape diff --help");
    diff_renderer *render =
        command_format(request.format, request.output, formats, LENGTH(formats));
    const struct model *old = command_open_model(arguments[optind], &request.selection);
    const struct model *new = command_open_model(arguments[optind + 1], &request.selection);
    const struct comparison *comparison = comparison_build(old, new);
    if (render != render_diff_text || request.output)
        for (size_t i = 0; i < comparison->fault_count; i++)
            complain("%s", comparison->notices.items[i]);
    FILE *out = files_begin_output(request.output);
    render(out, comparison, &request.view);
    files_end_output(out, request.output);
    return EXIT_SUCCESS;
}

const struct command diff_command = {"diff", "compare two profiles", help, diff};
