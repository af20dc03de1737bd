// The subcommands, and what their option parsers share.
#ifndef HEAPSHAPE_COMMAND_H
#define HEAPSHAPE_COMMAND_H

#include <getopt.h>

#include "report/analysis/model.h"

struct command {
    const char *name;
    const char *summary;
    const char *help;
    int (*run)(int count, char **arguments); // arguments[0] is the name; returns the exit status
};

extern const struct command run_command, report_command, diff_command, check_command,
    explain_command;

// getopt_long, except that it answers --help ('h') and rejects bad options itself. `letters` must
// begin with ":", after any "+".
int command_next_option(const struct command *command, int count, char **arguments,
                        const char *letters, const struct option *options);

// The position of `word` among `names`. Ends the tool, listing them, if it is not there.
size_t command_choose(const char *what, const char *word, const char *const *names, size_t count);

// The values of --top, and of --focus or --skip. Both end the tool on a wrong one.
size_t command_top(const char *word);
struct pattern *command_pattern(const char *option, const char *source);

struct format {
    const char *name;
    const char *suffixes[2]; // of an output file that implies it
    void *render;            // of the type that the subcommand calls
};

// The renderer of the format that is named, else implied by `output`, else first.
void *command_format(const char *name, const char *output, const struct format *formats,
                     size_t count);

const struct model *command_open_model(const char *path, const struct selection *selection);

#endif
