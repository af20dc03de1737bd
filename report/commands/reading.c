#include "report/commands/reading.h"

#include <errno.h>

#include "report/commands/command.h"
#include "report/findings/kinds.h"
#include "report/symbols/names.h"

static size_t parse_top(const char *word) {
    char *end;
    errno = 0;
    long long top = strtoll(word, &end, 10);
    if (errno || *end || top < 1) fail("--top takes a whole number from 1 up, not '%s'", word);
    return top;
}

static struct pattern *parse_pattern(const char *option, const char *source) {
    struct pattern *pattern = NEW(struct pattern);
    pattern->source = source;
    pattern_compile(pattern, option);
    return pattern;
}

void reading_apply_option(struct reading *reading, int option) {
    struct selection *selection = &reading->selection;
    switch (option) {
    case READING_FORMAT: reading->format = optarg; break;
    case READING_OUTPUT: reading->output = optarg; break;
    case READING_SORT:
        selection->sort = command_choose("counter", optarg, weight_names, WEIGHT_COUNT);
        break;
    case READING_TOP: reading->view.top = parse_top(optarg); break;
    case READING_STACKS: reading->view.shows_stacks = true; break;
    case READING_FOCUS: VECTOR_PUSH(selection->focus, parse_pattern("--focus", optarg)); break;
    case READING_SKIP: VECTOR_PUSH(selection->skip, parse_pattern("--skip", optarg)); break;
    case READING_OWN: VECTOR_PUSH(selection->own, parse_pattern("--own", optarg)); break;
    case READING_PROCESS: selection->process = optarg; break;
    case READING_POOL: reading->view.pool = optarg; break;
    case READING_NO_SOURCE: reading->view.hides_source = true; break;
    case READING_COMMAND_LINES: reading->view.shows_command_lines = true; break;
    default: fail("option %d is listed but not handled; this is a fault in heapshape", option);
    }
}

void *reading_renderer(const struct reading *reading, const struct format *formats, size_t count) {
    const char *name = reading->format, *output = reading->output;
    const char **names = NEW_ARRAY(const char *, count), *implied = formats[0].name;
    for (size_t i = 0; i < count; i++) {
        names[i] = formats[i].name;
        for (size_t k = 0; output && k < LENGTH(formats[i].suffixes); k++)
            if (formats[i].suffixes[k] && text_has_suffix(output, formats[i].suffixes[k]))
                implied = names[i];
    }
    return formats[command_choose("format", name ? name : implied, names, count)].render;
}

const struct model *reading_open_model(const struct reading *reading, const char *path) {
    return kinds_judge(names_open_profiles((text_list){&path, 1, 1}), &reading->selection);
}
