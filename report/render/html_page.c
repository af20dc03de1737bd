#include "report/render/html_page.h"

#include <assert.h>

#include "report/base/text.h"
#include "report/page/files.h"

enum { REAL_DIGITS = 6 };

static const char *const shared_files[] = {"base.css", "format.js", "dom.js", NULL};

static const char *embedded(const char *name) {
    const struct page_file *file = page_files;
    while (file->name && strcmp(file->name, name) != 0) file++;
    assert(file->name);
    return file->text;
}

static void put_files(FILE *out, const char *const *names, const char *suffix) {
    for (; *names; names++)
        if (text_has_suffix(*names, suffix)) fputs(embedded(*names), out);
}

static void put_title(FILE *out, const char *title) {
    for (const char *at = text_printable(title); *at; at++)
        if (*at == '<' || *at == '&')
            fprintf(out, "&#%d;", *at);
        else
            fputc(*at, out);
}

// Only "<" can end a script element, and JSON has it only inside strings. jansson leaves DEL as it
// is, and the page may be printed to a terminal.
static int put_json_piece(const char *piece, size_t size, void *out) {
    for (const char *end = piece + size; piece < end; piece++)
        if (*piece == '<' || *piece == 0x7f)
            fprintf(out, "\\u%04X", *piece);
        else
            putc_unlocked(*piece, out);
    return 0;
}

// Prints the template up to the mark, and returns what follows that.
static const char *put_until(FILE *out, const char *template, const char *mark) {
    const char *found = strstr(template, mark);
    fwrite(template, 1, found - template, out);
    return found + strlen(mark);
}

void html_page_write(FILE *out, const char *title, json_t *data, const char *const *files) {
    const char *rest = put_until(out, embedded("page.html"), "{{title}}");
    put_title(out, title);
    rest = put_until(out, rest, "{{styles}}");
    put_files(out, shared_files, ".css");
    put_files(out, files, ".css");
    rest = put_until(out, rest, "{{data}}");
    json_dump_callback(data, put_json_piece, out,
                       JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(REAL_DIGITS));
    json_decref(data);
    rest = put_until(out, rest, "{{scripts}}");
    put_files(out, shared_files, ".js");
    put_files(out, files, ".js");
    fputs(rest, out);
}
