// Provides the modules that the dynamic loader has loaded. Their handle is the link map, which the
// loader frees after unmapping a library and before another can take its place.
#ifndef HEAPSHAPE_STACK_LOADER_H
#define HEAPSHAPE_STACK_LOADER_H

#include <link.h>

#include "preload/stack/module.h"

// One function's entry in a module's sorted index of unwind tables.
struct loader_function {
    struct dl_find_object object;
    const int32_t *entry;
    uintptr_t start;
    uintptr_t end; // where the next function starts
};

// NULL if no loaded file holds `address`, or if the module could not be recorded. Needs the lock.
struct module *loader_module_at(uintptr_t address);

// These need no lock.
const void *loader_header(const struct dl_find_object *object);
bool loader_function_at(uintptr_t address, struct loader_function *function);

#endif
