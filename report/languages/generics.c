#include "report/languages/generics.h"

#include "report/base/text.h"

// The comma or bracket that ends the argument at `start`, or else the end of the name.
static const char *end_of_argument(const char *start) {
    const char *at = start;
    for (int depth = 0; *at; at++) {
        bool is_closing = strchr(")]", *at) || (*at == '>' && (at == start || at[-1] != '-'));
        if (!depth && (is_closing || *at == ',')) break;
        depth += (strchr("<([", *at) != NULL) - is_closing;
    }
    return at;
}

const char *generics_argument(const char *name, size_t position) {
    const char *start = name ? strchr(name, '<') : NULL;
    for (; start && position; position--) {
        start = end_of_argument(start + 1);
        if (*start != ',') return NULL;
    }
    if (!start) return NULL;
    start += 1 + strspn(start + 1, " ");
    const char *end = end_of_argument(start);
    while (end > start && end[-1] == ' ') end--;
    return end > start ? text_format("%.*s", (int)(end - start), start) : NULL;
}

const char *generics_replace(const char *name, const char *old, const char *new) {
    text_list parts = {0};
    for (const char *at; (at = strstr(name, old)); name = at + strlen(old))
        VECTOR_PUSH(parts, text_format("%.*s", (int)(at - name), name));
    VECTOR_PUSH(parts, name);
    return text_join(parts, new);
}

const char *generics_drop(const char *name, const char *start) {
    char *copy = text_format("%s", name);
    const char *marked = text_format(", %s", start);
    for (char *at = copy; (at = strstr(at, marked));) {
        const char *end = end_of_argument(at + 1);
        memmove(at, end, strlen(end) + 1);
    }
    return copy;
}
