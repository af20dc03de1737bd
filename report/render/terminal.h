// Writes text for people. Everything is escaped, so a name can never act on the terminal.
#ifndef HEAPSHAPE_RENDER_TERMINAL_H
#define HEAPSHAPE_RENDER_TERMINAL_H

#include <stdio.h>

#include "report/base/text.h"

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_WARNING, STYLE_NOTE, STYLE_GOOD, STYLE_BAD };

struct terminal {
    FILE *out;
    bool has_colour;
    size_t column;
};

// Colour only on a terminal, and not if NO_COLOR is set.
struct terminal terminal_open(FILE *out);

PRINTF_LIKE(3)
void terminal_put(struct terminal *terminal, enum style style, const char *format, ...);

// The same, broken at spaces into lines that all begin at the current column; then ends the line.
PRINTF_LIKE(3)
void terminal_wrap(struct terminal *terminal, enum style style, const char *format, ...);

void terminal_end_line(struct terminal *terminal);

#endif
