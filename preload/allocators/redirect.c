#include "preload/allocators/redirect.h"

#include <string.h>
#include <sys/mman.h>

#include "preload/stack/loader.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"

struct redirection {
    const struct redirect *redirects;
    size_t count;
};

// The loader has made the whole pages of the RELRO segment read-only.
static int protection_at(const void *address) {
    struct dl_find_object object;
    if (_dl_find_object((void *)address, &object) != 0) return PROT_NONE;
    size_t count;
    const Elf64_Phdr *segments = image_segments(loader_header(&object), &count);
    uintptr_t offset = (uintptr_t)address - object.dlfo_link_map->l_addr;
    int protection = PROT_NONE;
    for (const Elf64_Phdr *segment = segments; segment < segments + count; segment++) {
        uintptr_t start = round_down(segment->p_vaddr, PAGE);
        uintptr_t end = segment->p_vaddr + segment->p_memsz;
        if (offset < start || offset >= end) continue;
        if (segment->p_type == PT_GNU_RELRO && offset < round_down(end, PAGE)) return PROT_READ;
        if (segment->p_type == PT_LOAD) protection = image_segment_protection(segment);
    }
    return protection;
}

static void overwrite(uintptr_t *word, uintptr_t value) {
    int protection = protection_at(word);
    uintptr_t page = round_down((uintptr_t)word, PAGE);
    if (!protection || KERNEL(mprotect, page, PAGE, protection | PROT_WRITE) < 0) return;
    *word = value;
    KERNEL(mprotect, page, PAGE, protection);
}

// Allocators give one function several names, so the name must match as well as the address.
static bool rebind(struct image image, const Elf64_Rela *relocation, void *context) {
    const struct redirection *redirection = context;
    unsigned type = ELF64_R_TYPE(relocation->r_info);
    if (type != MACHINE_RELOCATE_CALL && type != MACHINE_RELOCATE_DATA &&
        type != MACHINE_RELOCATE_WORD)
        return true;
    uintptr_t *word = (uintptr_t *)(image.bias + relocation->r_offset);
    for (size_t i = 0; *word && i < redirection->count; i++) {
        const struct redirect *redirect = &redirection->redirects[i];
        if (*word == (uintptr_t)*redirect->original &&
            strcmp(image_relocation_name(image, relocation), redirect->name) == 0)
            overwrite(word, (uintptr_t)redirect->replacement);
    }
    return true;
}

void redirect_functions(const struct link_map *library, const struct redirect *redirects,
                        size_t count) {
    struct image image = image_of(library);
    for (size_t i = 0; i < count; i++) {
        Elf64_Sym *symbol = image_symbol(image, redirects[i].name);
        if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC) continue;
        *redirects[i].original = (void *)(image.bias + symbol->st_value);
        overwrite(&symbol->st_value, (uintptr_t)redirects[i].replacement - image.bias);
    }
    struct redirection redirection = {redirects, count};
    for (const struct link_map *map = image_first(); map; map = map->l_next)
        if (map != library) image_each_relocation(image_of(map), rebind, &redirection);
}
