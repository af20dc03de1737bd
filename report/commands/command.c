#include "report/commands/command.h"

#include <limits.h>
#include <stdio.h>

#include "report/base/files.h"

void command_print_help(const struct command *command, FILE *out) {
    fputs(command->help, out);
    if (command->print_list) command->print_list(out);
}

int command_next_option(const struct command *command, int count, char **arguments,
                        const char *letters, const struct option *options) {
    int letter = getopt_long(count, arguments, letters, options, NULL);
    if (letter == 'h') {
        command_print_help(command, stdout);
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
