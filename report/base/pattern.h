// POSIX extended regular expressions.
#ifndef HEAPSHAPE_BASE_PATTERN_H
#define HEAPSHAPE_BASE_PATTERN_H

#include <regex.h>
#include <stdbool.h>

// Compiled at first use, and kept for good.
struct pattern {
    const char *source;
    bool is_compiled;
    regex_t compiled;
};

// Ends the tool if the expression is wrong; `origin` says where it came from.
void pattern_compile(struct pattern *pattern, const char *origin);

// Never true of a null `text`, or of a pattern with no source.
bool pattern_matches(struct pattern *pattern, const char *text);

#endif
