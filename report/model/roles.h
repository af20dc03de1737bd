// Which frames are the user's own. docs/callsites.md lists the rules.
#ifndef HEAPSHAPE_MODEL_ROLES_H
#define HEAPSHAPE_MODEL_ROLES_H

#include "report/model/model.h"

enum role {
    ROLE_USER = 1,
    ROLE_DEPENDENCY, // another's code, which serves as the callsite where a stack has none of the
                     // user's
    ROLE_LIBRARY,    // the language's own, or written by the compiler
    ROLE_WRAPPER,
};

enum role role_of(const struct location *location, const struct selection *selection);

// Whether to show the frame as the program's. In an installed one, that is a dependency's too.
bool role_stands_out(const struct location *location, const struct model *model);

// Whether the function duplicates a value: a copy constructor, or a clone.
bool location_is_copy(const struct location *location);

// Whether the expression matches the function, the file, or `module+offset`.
bool location_matches(const struct location *location, struct pattern *pattern);

// "libfoo.so+0x1a2b", or NULL if the frame is in no ELF file.
const char *location_address(const struct location *location);

// "words.c:15 in add_word", or as much of it as is known, with a shortened name.
const char *location_text(const struct location *location);

#endif
