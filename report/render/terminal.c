#include "report/render/terminal.h"

#include <unistd.h>

enum { WIDTH = 100 };

static const char *const codes[] = {
    [STYLE_BOLD] = "1",    [STYLE_DIM] = "2",   [STYLE_WARNING] = "1;33",
    [STYLE_NOTE] = "1;36", [STYLE_GOOD] = "32", [STYLE_BAD] = "1;31",
};

struct terminal terminal_open(FILE *out) {
    const char *refusal = getenv("NO_COLOR"), *kind = getenv("TERM");
    bool is_unwanted = (refusal && *refusal) || (kind && strcmp(kind, "dumb") == 0);
    return (struct terminal){out, !is_unwanted && isatty(fileno(out)), 0};
}

static void write_styled(struct terminal *terminal, enum style style, const char *text,
                         size_t size) {
    if (terminal->has_colour && style != STYLE_PLAIN)
        fprintf(terminal->out, "\033[%sm%.*s\033[0m", codes[style], (int)size, text);
    else
        fwrite(text, 1, size, terminal->out);
    terminal->column += size;
}

void terminal_put(struct terminal *terminal, enum style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_printable(text_vformat(format, arguments));
    va_end(arguments);
    write_styled(terminal, style, text, strlen(text));
}

// A word that is too long for a line stays whole.
static size_t first_line_length(const char *text, size_t room) {
    if (strnlen(text, room + 1) <= room) return strlen(text);
    const char *space = memrchr(text, ' ', room + 1);
    return space && space != text ? (size_t)(space - text) : 1 + strcspn(text + 1, " ");
}

void terminal_wrap(struct terminal *terminal, enum style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_printable(text_vformat(format, arguments));
    va_end(arguments);
    size_t indent = terminal->column, room = indent < WIDTH / 2 ? WIDTH - indent : WIDTH / 2;
    for (;;) {
        size_t length = first_line_length(text, room);
        write_styled(terminal, style, text, length);
        terminal_end_line(terminal);
        text += length + strspn(text + length, " ");
        if (!*text) return;
        terminal_put(terminal, STYLE_PLAIN, "%*s", (int)indent, "");
    }
}

void terminal_end_line(struct terminal *terminal) {
    fputc('\n', terminal->out);
    terminal->column = 0;
}
