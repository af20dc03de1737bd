#include "report/base/pattern.h"

#include <stddef.h>

#include "report/base/fail.h"

void pattern_compile(struct pattern *pattern, const char *origin) {
    int error = regcomp(&pattern->compiled, pattern->source, REG_EXTENDED | REG_NOSUB);
    if (error) {
        char cause[200];
        regerror(error, &pattern->compiled, cause, sizeof cause);
        fail("%s '%s' is not a regular expression: %s", origin, pattern->source, cause);
    }
    pattern->is_compiled = true;
}

bool pattern_matches(struct pattern *pattern, const char *text) {
    if (!text || !pattern->source) return false;
    if (!pattern->is_compiled) pattern_compile(pattern, "the built-in pattern");
    return regexec(&pattern->compiled, text, 0, NULL, 0) == 0;
}
