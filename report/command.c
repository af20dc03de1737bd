#include "report/command.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>

#include "report/base/files.h"
#include "report/symbols/names.h"

int command_next_option(const struct command *command, int count, char **arguments,
                        const char *letters, const struct option *options) {
    int letter = getopt_long(count, arguments, letters, options, NULL);
    if (letter == 'h') {
        fputs(command->help, stdout);
        files_end_output(stdout, NULL);
        exit(EXIT_SUCCESS);
    }
    if (letter != '?' && letter != ':') return letter;
    const char *word = arguments[optind - 1];
    // Within a group of letters, getopt has not yet passed the word that it rejects.
    bool is_unknown_letter = optopt && optopt <= UCHAR_MAX && !strchr(letters, optopt);
    if (is_unknown_letter || !text_has_prefix(word, "--")) word = text_format("-%c", optopt);
    fail(letter == ':' ? "%s needs a value; see heapshape %s --help"
                       : "%s is not an option here; see heapshape %s --help",
         word, command->name);
}

size_t command_choose(const char *what, const char *word, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, names[i]) == 0) return i;
    text_list listed = {(const char **)names, count, count};
    fail("unknown %s '%s'; choose from %s", what, word, text_join(listed, ", "));
}

size_t command_top(const char *word) {
    char *end;
    errno = 0;
    long long top = strtoll(word, &end, 10);
    if (errno || *end || top < 1) fail("--top takes a whole number from 1 up, not '%s'", word);
    return top;
}

struct pattern *command_pattern(const char *option, const char *source) {
    struct pattern *pattern = NEW(struct pattern);
    pattern->source = source;
    pattern_compile(pattern, option);
    return pattern;
}

void *command_format(const char *name, const char *output, const struct format *formats,
                     size_t count) {
    const char **names = NEW_ARRAY(const char *, count), *implied = formats[0].name;
    for (size_t i = 0; i < count; i++) {
        names[i] = formats[i].name;
        for (size_t k = 0; output && k < LENGTH(formats[i].suffixes); k++)
            if (formats[i].suffixes[k] && text_has_suffix(output, formats[i].suffixes[k]))
                implied = names[i];
    }
    return formats[command_choose("format", name ? name : implied, names, count)].render;
}

const struct model *command_open_model(const char *path, const struct selection *selection) {
    return model_build(names_open_profiles((text_list){&path, 1, 1}), selection);
}
