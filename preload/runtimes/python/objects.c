#include "preload/runtimes/python/objects.h"

#include <string.h>

#include "preload/allocators/call.h"
#include "preload/runtimes/python/interpreter.h"
#include "preload/runtimes/python/stacks.h"
#include "preload/runtimes/python/types.h"
#include "preload/system/memory.h"

enum { LARGEST_POOLED = 512, POOL_ALIGNMENT = 16 };
enum { GUARD_BEFORE = 16, GUARD_AFTER = 8 }; // of the debugging allocators

enum { MOST_REFERENCES = UINT16_MAX }; // to nearly any object; no address is as low

static INHERITED bool has_pools = true, rests_on_malloc, is_guarded;

static size_t footprint(const void *block, size_t size) {
    (void)block;
    if (is_guarded) size += GUARD_BEFORE + GUARD_AFTER;
    bool is_pooled = has_pools && size && size <= LARGEST_POOLED;
    return is_pooled ? round_up(size, POOL_ALIGNMENT) : glibc_rounded_size(size);
}

static const void *backing(const void *block, size_t size) {
    if (!rests_on_malloc || size <= LARGEST_POOLED) return NULL;
    size_t guards =
        is_guarded ? 1 + has_pools : 0; // the pools pass requests to a guarded allocator
    return (const char *)block - guards * GUARD_BEFORE;
}

static bool is_address(uintptr_t word) { return word > MOST_REFERENCES; }

// A dead container that is kept for reuse has its type, but no links and no references. It points
// to the next of them.
static bool is_on_free_list(const uintptr_t *words, size_t count) {
    return count > 4 && !words[0] && !is_address(words[1]) && !words[2] && is_address(words[3]);
}

// The garbage collector chains all containers, so every list of them would look like a linked list.
// Its two links come first, or after an instance's own two words. A reference count follows them,
// and then a type.
static void hide_collector_links(uintptr_t *words, size_t count) {
    if (is_on_free_list(words, count)) memset(words, 0, count * sizeof *words);
    for (uintptr_t *links = words; links <= words + 2 && links + 4 <= words + count; links += 2) {
        if (!is_address(links[0]) || !is_address(links[1]) || !is_address(links[3])) continue;
        if (!links[2] || is_address(links[2])) continue;
        links[0] = links[1] = 0;
        words[1] += words[1] & 1; // 3.12 takes 1 from an instance's pointer to its values
        return;
    }
}

static const struct heap heap = {
    .index = HEAP_OF_RUNTIME(FORMAT_PYTHON),
    .plane_mask = ANY_ALIGNMENT,
    .footprint = footprint,
    .backing = backing,
    .hide_links = hide_collector_links,
    .find_type = types_find,
    .find_site = stacks_find_site,
};

// A hook's context is the allocator behind it.
#define CALL(behind, function, ...)                                                                \
    (&(struct call){                                                                               \
        (behind)->function, {(uintptr_t)(behind)->context, __VA_ARGS__}, &heap, HOOK_FRAME()})

static void *allocate(void *context, size_t size) {
    const struct python_allocator *behind = context;
    return call_allocate(CALL(behind, malloc, size), size);
}

static void *allocate_zeroed(void *context, size_t count, size_t size) {
    const struct python_allocator *behind = context;
    return call_allocate_shared(CALL(behind, calloc, count, size), count * size);
}

static void *resize(void *context, void *block, size_t size) {
    const struct python_allocator *behind = context;
    return call_resize(CALL(behind, realloc, (uintptr_t)block, size), block, size);
}

static void release(void *context, void *block) {
    const struct python_allocator *behind = context;
    call_release(CALL(behind, free, (uintptr_t)block), block);
}

static bool is_named(const char *name, const char *family) {
    return strncmp(name, family, strlen(family)) == 0;
}

// The name is "pymalloc", "malloc" or "mimalloc", perhaps with "_debug"; NULL for any other.
static void learn_overheads(const char *name) {
    rests_on_malloc = name && !is_named(name, "mimalloc");
    if (!name) return;
    has_pools = !is_named(name, "malloc");
    is_guarded = strrchr(name, '_') != NULL;
}

static bool is_hooked(enum python_domain domain) {
    struct python_allocator current;
    python.get_allocator(domain, &current);
    return current.malloc == allocate;
}

// An earlier hook of ours may still be in use behind another tool's, so each has its own context.
static void hook_domain(enum python_domain domain) {
    if (is_hooked(domain)) return;
    struct python_allocator *behind = memory_allocate(sizeof *behind);
    if (!behind) {
        store_mark_loss(FORMAT_LOSS_MEMORY);
        return;
    }
    python.get_allocator(domain, behind);
    python.set_allocator(
        domain, &(struct python_allocator){behind, allocate, allocate_zeroed, resize, release});
}

void objects_hook(void) {
    if (!is_hooked(PYTHON_OBJECTS)) learn_overheads(python.allocator_name());
    hook_domain(PYTHON_BUFFERS);
    hook_domain(PYTHON_OBJECTS);
}
