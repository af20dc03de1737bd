#include "report/render/verdict_text.h"

#include "report/render/terminal.h"

static const struct {
    const char *word;
    enum style style;
} grades[] = {
    [GRADE_ERROR] = {"error", STYLE_BAD},
    [GRADE_NOTE] = {"note", STYLE_NOTE},
    [GRADE_OK] = {"ok", STYLE_GOOD},
};

void render_verdict(FILE *out, const struct verdict *verdict) {
    struct terminal terminal = terminal_open(out);
    VECTOR_EACH (diagnostic, verdict->diagnostics) {
        terminal_put(&terminal, STYLE_BOLD, "%s: ", diagnostic->where);
        terminal_put(&terminal, grades[diagnostic->grade].style,
                     "%s: ", grades[diagnostic->grade].word);
        terminal_put(&terminal, STYLE_PLAIN, "%s", diagnostic->message);
        terminal_end_line(&terminal);
    }
    if (verdict->error_count)
        terminal_put(&terminal, STYLE_BAD, "check failed with %s",
                     text_counted(verdict->error_count, "error"));
    else
        terminal_put(&terminal, STYLE_GOOD, "check passed");
    terminal_end_line(&terminal);
}
