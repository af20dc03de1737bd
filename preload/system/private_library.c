#include "preload/system/private_library.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

#include "preload/system/kernel.h"
#include "preload/system/mapping.h"

static bool map_segment(long file, uintptr_t bias, const Elf64_Phdr *segment) {
    uintptr_t start = round_down(bias + segment->p_vaddr, PAGE);
    uintptr_t end = bias + segment->p_vaddr + segment->p_filesz;
    if (KERNEL(mmap, start, end - start, image_segment_protection(segment), MAP_PRIVATE | MAP_FIXED,
               file, round_down(segment->p_offset, PAGE)) < 0)
        return false;
    if (segment->p_memsz > segment->p_filesz) memset((void *)end, 0, round_up(end, PAGE) - end);
    return true;
}

static bool map_file(long file, struct image *image) {
    char first_page[PAGE] __attribute__((aligned(8))) = {0};
    KERNEL(read, file, first_page, sizeof first_page);
    size_t count, span = 0;
    const Elf64_Phdr *segments = image_segments(first_page, &count);
    for (size_t i = 0; i < count; i++) span = most(span, segments[i].p_vaddr + segments[i].p_memsz);

    // What no segment replaces stays as the library's zeroed data.
    *image = (struct image){.bias = (uintptr_t)mapping_add(span)};
    for (size_t i = 0; image->bias && i < count; i++) {
        if (segments[i].p_type == PT_DYNAMIC)
            image->dynamic = (const Elf64_Dyn *)(image->bias + segments[i].p_vaddr);
        if (segments[i].p_type == PT_LOAD && !map_segment(file, image->bias, &segments[i]))
            return false;
    }
    return image->dynamic != NULL;
}

static void *resolve(struct image image, const char *name, const struct private_import *overrides) {
    for (; overrides->name; overrides++)
        if (strcmp(overrides->name, name) == 0) return overrides->function;
    void *own = image_find(image, name);
    return own ? own : image_find_in_libc(name);
}

static bool relocate(struct image image, const Elf64_Rela *relocation, void *overrides) {
    uintptr_t *word = (uintptr_t *)(image.bias + relocation->r_offset);
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case MACHINE_RELOCATE_RELATIVE: *word = image.bias + relocation->r_addend; return true;
    case MACHINE_RELOCATE_WORD:
    case MACHINE_RELOCATE_DATA:
    case MACHINE_RELOCATE_CALL:
        *word = (uintptr_t)resolve(image, image_relocation_name(image, relocation), overrides) +
                relocation->r_addend;
        return true;
    case MACHINE_RELOCATE_NOTHING:
    case MACHINE_RELOCATE_TLS_MODULE: return true;
    default: return false;
    }
}

// An even entry is an address to relocate. An odd one is a bitmap of the 63 words that follow.
static void relocate_packed(struct image image) {
    const uint64_t *entries = image_table(image, DT_RELR);
    size_t count = image_number(image, DT_RELRSZ) / sizeof *entries;
    uintptr_t next = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_bitmap = entries[i] & 1;
        uintptr_t *words = (uintptr_t *)(image.bias + (is_bitmap ? next : entries[i]));
        for (uint64_t bits = is_bitmap ? entries[i] >> 1 : 1; bits; bits &= bits - 1)
            words[__builtin_ctzll(bits)] += image.bias;
        next = (uintptr_t)(words + (is_bitmap ? 63 : 1)) - image.bias;
    }
}

bool private_library_load(const char *path, const struct private_import *overrides,
                          struct image *image) {
    long file = KERNEL(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    bool is_mapped = map_file(file, image);
    KERNEL(close, file);
    if (!is_mapped) return false;
    relocate_packed(*image);
    return image_each_relocation(*image, relocate, (void *)overrides);
}
