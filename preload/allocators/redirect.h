// Hooks functions without exporting them: rewrites one library's symbols, and the references that
// are already bound to them. For start-up only, while no other thread runs.
#ifndef HEAPSHAPE_ALLOCATORS_REDIRECT_H
#define HEAPSHAPE_ALLOCATORS_REDIRECT_H

#include <link.h>

#include "preload/system/compiler.h"

struct redirect {
    const char *name;
    void *replacement;
    void **original; // set if the library defines the name
};

void redirect_functions(const struct link_map *library, const struct redirect *redirects,
                        size_t count);

#endif
