// The loaded ELF files that stacks have passed through. Changing them needs the lock.
#ifndef HEAPSHAPE_STACK_MODULE_H
#define HEAPSHAPE_STACK_MODULE_H

#include <link.h>

#include "preload/format.h"
#include "preload/system/compiler.h"

// Never freed. A file that is loaded again gets its old module and place back.
struct module {
    uint32_t serial; // differs for each load; 0 while unloaded
    format_id place;
    uintptr_t bias;
    const void *start;
    const struct link_map *map;
    struct module *next;
};

// One function's entry in a module's sorted index of unwind tables.
struct module_function {
    struct dl_find_object object;
    const int32_t *entry;
    uintptr_t start;
    uintptr_t end; // where the next function starts
};

// NULL if no loaded file holds `address`, or if the module could not be recorded.
struct module *module_at(uintptr_t address);
struct module *module_list(void);

// Tells of a block that the loader is freeing. Returns whether it described a module of ours,
// which is then gone.
bool module_note_freed(const void *block);

// These need no lock.
struct module *module_loaded_as(const void *map);
const void *module_header(const struct dl_find_object *object);
bool module_function_at(uintptr_t address, struct module_function *function);

#endif
