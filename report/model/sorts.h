// Tells what blocks are, from the frames between the user's line and the allocator.
#ifndef HEAPSHAPE_MODEL_SORTS_H
#define HEAPSHAPE_MODEL_SORTS_H

#include "report/model/groups.h"

// Zeroed but for the selection, it is ready. Equal types are equal pointers.
struct sorter {
    const struct selection *selection;
    struct table clues, types;
};

// `line` is one of the stack's locations. `size` is that of all the blocks, or 0.
struct sort sorts_of_stack(struct sorter *sorter, const struct stack_use *use,
                           const struct location *line, uint32_t size);

// Adds what the runtime of that line says.
void sorts_name(struct sorter *sorter, struct sort *sort, const struct location *line,
                const char *type, bool has_dictionary);

#endif
