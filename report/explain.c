#include "report/analysis/findings/finding.h"
#include "report/base/files.h"
#include "report/command.h"
#include "report/render/terminal.h"

static const char help[] =
    "usage: heapshape explain KIND\n\n"
    "Describes a kind of finding: what it means, a fix, its thresholds and its limits.\n\n"
    "  boxed-array       small objects held by an array of pointers\n"
    "  linked-nodes      small nodes that point to each other\n"
    "  small-objects     small objects with no holder found\n"
    "  temporaries       small blocks that are freed almost at once\n"
    "  linear-growth     an array that grows by a bounded step\n"
    "  geometric-growth  an array that grows by a factor\n\n"
    "example:\n"
    "  heapshape explain boxed-array\n";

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
        fputs(help, stderr);
        return EXIT_BAD_INPUT;
    }
    command_choose("kind", arguments[optind], finding_kind_names, FINDING_KIND_COUNT);
    print_section(arguments[optind]);
    return EXIT_SUCCESS;
}

const struct command explain_command = {"explain", "describe a kind of finding and its fix", help,
                                        explain};
