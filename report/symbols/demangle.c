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

// Rust's v0 mangling begins with the crate that holds the code, even for `<str>::replace`.
static bool is_from_rusts_library(const char *symbol) {
    static struct pattern crates = {.source = "^_R[0-9]*(I|N[A-Za-z]|[MX](s[0-9A-Za-z]*_)?)*C(s[0-"
                                              "9A-Za-z]*_)?(4core|5alloc|3std|9hashbrown)"};
    return text_has_prefix(symbol, "_R") && pattern_matches(&crates, symbol);
}

// Whether a C++ constructor or assignment takes just a constant of its own class.
static bool takes_its_own_class(const char *symbol, const char *name) {
    static struct pattern candidates = {.source = "(C[1-4]|aS)(B[0-9a-z]+)?ERK"};
    if (!strstr(symbol, "ERK") || !pattern_matches(&candidates, symbol)) return false;
    char *whole = cplus_demangle_v3(symbol, DMGL_ANSI | DMGL_PARAMS);
    if (!whole) return false;
    drop_anonymous_namespaces(whole);
    const char *parameter = text_has_prefix(whole, name) ? whole + strlen(name) : "";
    size_t length =
        text_has_suffix(parameter, " const&)") ? strlen(parameter) - strlen("( const&)") : 0;
    bool is_own =
        length && strncmp(parameter + 1, name, length) == 0 && text_has_prefix(name + length, "::");
    free(whole);
    return is_own;
}

void demangle_into(struct profile *profile, const char *symbol, struct location *location) {
    char *name = without_suffixes(symbol), *demangled = NULL;
    if (demangle_applies(name) && (demangled = rust_demangle(name, DMGL_NO_OPTS)))
        location->language = LANGUAGE_RUST;
    else if (demangle_applies(name) && (demangled = cplus_demangle_v3(name, DMGL_ANSI)))
        location->language = LANGUAGE_CXX;
    if (demangled) drop_anonymous_namespaces(demangled);
    location->is_standard = is_from_rusts_library(name);
    location->is_copy = demangled && takes_its_own_class(name, demangled);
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
