#include "report/symbols/demangle.h"

#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

enum { LONGEST_ARGUMENTS = 12 };

bool demangle_applies(const char *symbol) {
    return text_has_prefix(symbol, "_Z") || text_has_prefix(symbol, "_R");
}

static char *without_suffixes(const char *symbol) {
    static const char *const suffixes[] = {"@",      ".llvm.",      ".cold",      ".part.",
                                           ".isra.", ".constprop.", ".lto_priv.", ".localalias"};
    char *name = text_format("%s", symbol);
    for (size_t i = 0; i < LENGTH(suffixes); i++) {
        char *suffix = strstr(name + 1, suffixes[i]);
        if (suffix && suffix[-1] != '.') *suffix = '\0';
    }
    return name;
}

// It says nothing to the reader, and compilers differ on whether they mention it.
static void drop_anonymous_namespaces(char *name) {
    static const char noise[] = "(anonymous namespace)::";
    while ((name = strstr(name, noise)))
        memmove(name, name + strlen(noise), strlen(name) - strlen(noise) + 1);
}

void demangle_into(struct profile *profile, const char *symbol, struct location *location) {
    char *name = without_suffixes(symbol), *demangled = NULL;
    if (demangle_applies(name) && (demangled = rust_demangle(name, DMGL_NO_OPTS)))
        location->language = LANGUAGE_RUST;
    else if (demangle_applies(name) && (demangled = cplus_demangle_v3(name, DMGL_ANSI)))
        location->language = LANGUAGE_CXX;
    if (demangled) drop_anonymous_namespaces(demangled);
    location->function = profile_intern(profile, demangled ? demangled : name);
    free(demangled);
    memory_free(name);
}

// NULL if the bracket is never closed, as in `operator<`.
static const char *closing_bracket(const char *open) {
    int depth = 0;
    for (const char *at = open; *at; at++) {
        depth += (*at == '<') - (*at == '>' && at[-1] != '-');
        if (depth == 0) return at;
    }
    return NULL;
}

// A bracket that opens the name is Rust's `<Type as Trait>`, and is all that there is to read.
const char *demangle_shorten(const char *function) {
    char *shortened = NEW_ARRAY(char, strlen(function) + 1), *end = shortened;
    for (const char *at = function; *at; at++) {
        *end++ = *at;
        const char *close = *at == '<' && at != function ? closing_bracket(at) : NULL;
        if (!close || close - at <= LONGEST_ARGUMENTS) continue;
        end = stpcpy(end, "...>");
        at = close;
    }
    return shortened;
}
