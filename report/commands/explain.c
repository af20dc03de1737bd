#include "report/base/files.h"
#include "report/commands/command.h"
#include "report/findings/kinds.h"
#include "report/render/terminal.h"

static const char help[] =
    "usage: heapshape explain KIND\n\n"
    "Describes a kind of finding: what it means, a fix, its thresholds and its limits.\n\n";

static void print_kinds(FILE *out) {
    for (size_t i = 0; i < finding_kind_count; i++)
        fprintf(out, "  %-18s%s\n", finding_kinds[i]->name, finding_kinds[i]->summary);
    fprintf(out, "\nexample:\n  heapshape explain %s\n", finding_kinds[0]->name);
}

// The manual's page is the one source of these texts.
__asm__(".pushsection .rodata\n"
        "findings_page: .incbin \"docs/findings.md\"\n"
        ".byte 0\n"
        ".popsection");
extern const char findings_page[];

static void print_section(const char *kind) {
    const char *heading = text_format("\n## %s\n", kind);
    const char *start = strstr(findings_page, heading) + strlen(heading);
    const char *next = strstr(start, "\n## ");
    struct terminal terminal = terminal_open(stdout);
    terminal_put(&terminal, STYLE_BOLD, "%s", kind);
    terminal_end_line(&terminal);
    fwrite(start, 1, next ? (size_t)(next - start) : strlen(start), stdout);
    files_end_output(stdout, NULL);
}

static int explain(int count, char **arguments) {
    static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
    command_next_option(&explain_command, count, arguments, ":h", options);
    if (count - optind != 1) {
        command_print_help(&explain_command, stderr);
        return EXIT_BAD_INPUT;
    }
    command_choose("kind", arguments[optind], kinds_names().items, finding_kind_count);
    print_section(arguments[optind]);
    return EXIT_SUCCESS;
}

const struct command explain_command = {"explain", "describe a kind of finding and its fix", help,
                                        explain, print_kinds};
