// What the subcommands that read profiles share: their options, formats and models.
#ifndef HEAPSHAPE_COMMANDS_READING_H
#define HEAPSHAPE_COMMANDS_READING_H

#include "report/render/view.h"

// Codes for getopt_long. A subcommand lists those that it takes, and numbers its own from the last.
enum reading_option {
    READING_OUTPUT = 'o',
    READING_FORMAT = 256,
    READING_SORT,
    READING_TOP,
    READING_STACKS,
    READING_FOCUS,
    READING_SKIP,
    READING_OWN,
    READING_PROCESS,
    READING_POOL,
    READING_NO_SOURCE,
    READING_COMMAND_LINES,
    READING_OPTION_END,
};

struct reading {
    const char *format;
    const char *output;
    struct selection selection;
    struct view view;
};

struct format {
    const char *name;
    const char *suffixes[2]; // of an output file that implies it
    void *render;            // of the type that the subcommand calls
};

// Takes the value from `optarg`, and ends the tool on a wrong one.
void reading_apply_option(struct reading *reading, int option);

// The renderer of the format that is named, else implied by the output, else first.
void *reading_renderer(const struct reading *reading, const struct format *formats, size_t count);

const struct model *reading_open_model(const struct reading *reading, const char *path);

#endif
