// The subcommands, and what their option parsers share.
#ifndef HEAPSHAPE_COMMANDS_COMMAND_H
#define HEAPSHAPE_COMMANDS_COMMAND_H

#include <getopt.h>
#include <stdio.h>

#include "report/base/text.h"

struct command {
    const char *name;
    const char *summary;
    const char *help;
    int (*run)(int count, char **arguments); // arguments[0] is the name; returns the exit status
    void (*print_list)(FILE *out);           // if set, continues the help
};

extern const struct command run_command, report_command, diff_command, check_command,
    explain_command;

void command_print_help(const struct command *command, FILE *out);

// getopt_long, except that it answers --help ('h') and rejects bad options itself. `letters` must
// begin with ":", after any "+".
int command_next_option(const struct command *command, int count, char **arguments,
                        const char *letters, const struct option *options);

// The position of `word` among `names`. Ends the tool, listing them, if it is not there.
size_t command_choose(const char *what, const char *word, const char *const *names, size_t count);

#endif
