// The ranges of code that stacks have passed through, each with its place in the file. A provider,
// listed in rule.c, finds the module for an address. Changing modules needs the lock.
#ifndef HEAPSHAPE_STACK_MODULE_H
#define HEAPSHAPE_STACK_MODULE_H

#include "preload/format.h"
#include "preload/system/compiler.h"

// Never freed. Code that is loaded again gets its old module and place back.
struct module {
    uint32_t serial; // differs for each load; 0 while unloaded
    format_id place;
    uintptr_t bias;         // run-time address minus link-time address
    const void *handle;     // what its provider knows it by; NULL while unloaded
    const void *elf_header; // NULL unless its segments are mapped as that header says
    struct module *next;
};

// NULL if the module could not be recorded.
struct module *module_load(const struct format_place *place, const void *handle, uintptr_t bias,
                           const void *elf_header);

// Returns whether `handle` was a module's. If so, every cached stack is now suspect.
bool module_unload(const void *handle);

struct module *module_list(void);

// Needs no lock.
struct module *module_loaded_as(const void *handle);

#endif
