#include "preload/stack/module.h"

#include "preload/store/records.h"
#include "preload/system/lock.h"
#include "preload/system/memory.h"

static struct module *modules;
static struct record_list places;
static uint32_t last_serial;

static struct module *find_or_add(const struct format_place *place) {
    struct module *module = modules;
    for (; module; module = module->next)
        if (!module->serial && memcmp(store_record(module->place), place, sizeof *place) == 0)
            return module;
    format_id id = place->path ? records_append(&places, FORMAT_PLACE, place, sizeof *place) : 0;
    if (!id || !(module = memory_allocate(sizeof *module))) return NULL;
    *module = (struct module){.place = id, .next = modules};
    PUBLISH(modules, module);
    return module;
}

struct module *module_loaded_as(const void *handle) {
    struct module *module = LOAD(modules);
    while (module && module->handle != handle) module = module->next;
    return module;
}

struct module *module_load(const struct format_place *place, const void *handle, uintptr_t bias,
                           const void *elf_header) {
    INVARIANT(lock_is_held() && !module_loaded_as(handle));
    struct module *module = find_or_add(place);
    if (!module) return NULL;
    module->handle = handle;
    module->bias = bias;
    module->elf_header = elf_header;
    PUBLISH(module->serial, ++last_serial);
    return module;
}

struct module *module_list(void) {
    return modules;
}

bool module_unload(const void *handle) {
    INVARIANT(lock_is_held());
    struct module *module = module_loaded_as(handle);
    if (!module) return false;
    module->handle = NULL;
    PUBLISH(module->serial, 0);
    return true;
}
