#include "preload/allocators/allocator.h"

#include "preload/stack/module.h"
#include "preload/system/image.h"
#include "preload/system/text.h"

INHERITED struct allocator allocator;

// For small blocks, the rule and not the header: the header varies with the heap's history.
size_t glibc_footprint(const void *block, size_t size) {
    if (size > FORMAT_MAX_SMALL) return glibc_chunk_size(block);
    return glibc_rounded_size(size);
}

static size_t usable_footprint(const void *block, size_t size) {
    return allocator.usable_size ? most(allocator.usable_size(block), size) : size;
}

static struct code_range range_around(const void *function) {
    struct dl_find_object found;
    if (_dl_find_object((void *)function, &found) != 0) return (struct code_range){0};
    uintptr_t start = (uintptr_t)found.dlfo_map_start;
    return (struct code_range){start, (uintptr_t)found.dlfo_map_end - start};
}

static void *outer_definition(const char *name) {
    const struct link_map *first = image_that_defines(image_first(), name);
    return first == image_own() ? NULL : image_find(image_of(first), name);
}

// Valgrind's tools that replace malloc, ours included, have a library besides the core's.
static bool is_replaced_by_valgrind(void) {
    for (const struct link_map *map = image_first(); map; map = map->l_next)
        if (text_contains(map->l_name, "/vgpreload_") &&
            !text_contains(map->l_name, "/vgpreload_core"))
            return true;
    return false;
}

static unsigned find_blindness(void) {
    if (is_replaced_by_valgrind()) return FORMAT_LOSS_VALGRIND;
    if (image_that_defines(image_first(), "__sanitizer_get_current_allocated_bytes"))
        return FORMAT_LOSS_SANITIZER;
    return outer_definition("malloc") ? FORMAT_LOSS_OWN_MALLOC : 0;
}

static bool is_recorder(const struct link_map *map) {
    return image_symbol(image_of(map), "malloc") &&
           image_symbol(image_of(map), "heapshape_interface_1");
}

// A second copy of this library is passed over. If libc was loaded before us, nothing follows.
static const struct link_map *find_next_definition(const char *name) {
    const struct link_map *map = image_own();
    while (map && is_recorder(map)) map = image_that_defines(map->l_next, name);
    return map ? map : image_libc();
}

bool allocator_is_recorded_already(void) {
    const struct link_map *map = image_first();
    while (!is_recorder(map)) map = map->l_next;
    return map != image_own();
}

static void set_plain(bool is_plain) {
    struct code_range loader = allocator.loader;
    allocator.plain_freers.start = loader.start + loader.size;
    PUBLISH(allocator.plain_freers.size, is_plain ? SIZE_MAX - loader.size : 0);
    PUBLISH(allocator.is_plain, is_plain);
}

void allocator_start(void) {
#define RESOLVE(name, ...)                                                                         \
    allocator.name = image_find(image_of(find_next_definition(#name)), #name);
    ALLOCATOR_FUNCTIONS(RESOLVE)
#undef RESOLVE
    allocator.library = find_next_definition("malloc");
    allocator.usable_size = image_find(image_of(allocator.library), "malloc_usable_size");
    allocator.outer_realloc = outer_definition("realloc");
    allocator.outer_free = outer_definition("free");
    allocator.is_glibc = allocator.library == image_libc();
    allocator.name = allocator.is_glibc ? "" : text_base_name(allocator.library->l_name);
    allocator.blindness = find_blindness();
    allocator.loader = range_around(image_find_from(image_libc(), "_dl_allocate_tls"));
    // Behind another library's free, the loader's calls look like anyone's.
    if (allocator.outer_free) allocator.loader = (struct code_range){0, SIZE_MAX};
    allocator.own_code = range_around(allocator_start);
    allocator.library_code = range_around(allocator.malloc);
    struct heap other_heap = {HEAP_MALLOC, 0, ANY_ALIGNMENT, .footprint = usable_footprint};
    allocator.heap = allocator.is_glibc ? glibc_heap : other_heap;
    allocator.heap.is_native = false;
    set_plain(allocator.is_glibc && !allocator.blindness);
}

void allocator_add_refiner(site_refiner *refiner) {
    lock_acquire();
    site_add_refiner(refiner);
    set_plain(false);
    lock_release();
}

void allocator_note_loader_release(const void *block) {
    if (!process_is_recording() || !module_loaded_as(block)) return;
    lock_acquire();
    if (module_unload(block)) process_next_generation();
    lock_release();
}

// AddressSanitizer ends a program when any library is loaded before its own. We only forward its
// calls, and its users can still override this.
EXPORTED const char *sanitizer_options(void) __asm__("__asan_default_options");
const char *sanitizer_options(void) { return "verify_asan_link_order=0"; }
