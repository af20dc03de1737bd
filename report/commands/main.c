#include <stdio.h>

#include "preload/format.h"
#include "report/base/files.h"
#include "report/commands/command.h"
#include "report/version.h"

static const struct command *const commands[] = {
    &run_command, &report_command, &diff_command, &check_command, &explain_command,
};

static void print_help(FILE *out) {
    fputs("heapshape counts a program's allocations, and says which lines to change.\n\n"
          "usage: heapshape COMMAND [OPTIONS]\n\n",
          out);
    for (size_t i = 0; i < LENGTH(commands); i++)
        fprintf(out, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nexamples:\n"
          "  heapshape run ./program input.txt     profile it and print the report\n"
          "  heapshape report -o report.html       the newest profile here, as a page\n"
          "  LD_PRELOAD=libheapshape.so make -j8   record only; all processes are followed\n\n"
          "heapshape COMMAND --help lists the options, and --version gives the version.\n",
          out);
}

static const struct command *find_command(const char *word) {
    const char *names[LENGTH(commands)];
    for (size_t i = 0; i < LENGTH(commands); i++) names[i] = commands[i]->name;
    return commands[command_choose("command", word, names, LENGTH(names))];
}

int main(int count, char **arguments) {
    if (count < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *word = arguments[1];
    if (strcmp(word, "--version") == 0)
        printf("heapshape " HEAPSHAPE_VERSION " (profile format %d)\n", FORMAT_VERSION);
    else if (strcmp(word, "help") == 0 && count > 2)
        command_print_help(find_command(arguments[2]), stdout);
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        print_help(stdout);
    else
        return find_command(word)->run(count - 1, arguments + 1);
    files_end_output(stdout, NULL);
    return EXIT_SUCCESS;
}
