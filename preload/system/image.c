#include "preload/system/image.h"

#include <string.h>
#include <sys/mman.h>

#include "preload/system/machine.h"

enum { VERSION_HIDDEN = 0x8000 };

static INHERITED const struct link_map *libc;

static const struct link_map *map_containing(void *address) {
    struct dl_find_object found;
    return _dl_find_object(address, &found) == 0 ? found.dlfo_link_map : NULL;
}

const struct link_map *image_own(void) { return map_containing((void *)map_containing); }

const struct link_map *image_first(void) {
    const struct link_map *map = image_own();
    while (map->l_prev) map = map->l_prev;
    return map;
}

const struct link_map *image_libc(void) {
    if (!libc) libc = image_that_defines(image_first(), "gnu_get_libc_version");
    return libc;
}

uintptr_t image_number(struct image image, Elf64_Sxword tag) {
    for (const Elf64_Dyn *entry = image.dynamic; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag) return entry->d_un.d_val;
    return 0;
}

// The loader relocates these entries only where the dynamic section is writable.
void *image_table(struct image image, Elf64_Sxword tag) {
    uintptr_t address = image_number(image, tag);
    return (void *)(address && address < image.bias ? address + image.bias : address);
}

static Elf64_Sym *definition_at(struct image image, uint32_t index, const char *name) {
    Elf64_Sym *symbol = (Elf64_Sym *)image_table(image, DT_SYMTAB) + index;
    const char *names = image_table(image, DT_STRTAB);
    const Elf64_Half *versions = image_table(image, DT_VERSYM);
    if (symbol->st_shndx == SHN_UNDEF || (versions && versions[index] & VERSION_HIDDEN))
        return NULL;
    return strcmp(names + symbol->st_name, name) == 0 ? symbol : NULL;
}

static Elf64_Sym *search_gnu_hash(struct image image, const uint32_t *table, const char *name) {
    uint32_t bucket_count = table[0], first_hashed = table[1], filter_words = table[2];
    const uint32_t *buckets = table + 4 + (size_t)2 * filter_words;
    const uint32_t *hashes = buckets + bucket_count;
    uint32_t hash = 5381;
    for (const char *letter = name; *letter; letter++) hash = hash * 33 + (unsigned char)*letter;
    for (uint32_t index = buckets[hash % bucket_count]; index; index++) {
        uint32_t stored = hashes[index - first_hashed];
        Elf64_Sym *symbol = (stored | 1) == (hash | 1) ? definition_at(image, index, name) : NULL;
        if (symbol || stored & 1) return symbol;
    }
    return NULL;
}

Elf64_Sym *image_symbol(struct image image, const char *name) {
    const uint32_t *gnu_hash = image_table(image, DT_GNU_HASH);
    if (gnu_hash) return search_gnu_hash(image, gnu_hash, name);
    const uint32_t *old_hash = image_table(image, DT_HASH);
    for (uint32_t index = 1; old_hash && index < old_hash[1]; index++) {
        Elf64_Sym *symbol = definition_at(image, index, name);
        if (symbol) return symbol;
    }
    return NULL;
}

void *image_find(struct image image, const char *name) {
    const Elf64_Sym *symbol = image_symbol(image, name);
    if (!symbol) return NULL;
    void *address = (void *)(image.bias + symbol->st_value);
    return ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC ? ((void *(*)(void))address)() : address;
}

void *image_find_in_libc(const char *name) { return image_find(image_of(image_libc()), name); }

const struct link_map *image_that_defines(const struct link_map *map, const char *name) {
    while (map && !image_symbol(image_of(map), name)) map = map->l_next;
    return map;
}

void *image_find_from(const struct link_map *map, const char *name) {
    map = image_that_defines(map, name);
    return map ? image_find(image_of(map), name) : NULL;
}

// If libc was loaded before us, nothing follows.
void *image_find_next(const char *name) {
    void *next = image_find_from(image_own()->l_next, name);
    return next ? next : image_find_in_libc(name);
}

bool image_each_relocation(struct image image, image_relocation_visitor *visit, void *context) {
    static const Elf64_Sxword tables[][2] = {{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}};
    for (size_t table = 0; table < LENGTH(tables); table++) {
        const Elf64_Rela *relocations = image_table(image, tables[table][0]);
        size_t count = image_number(image, tables[table][1]) / sizeof *relocations;
        for (size_t i = 0; i < count; i++)
            if (!visit(image, &relocations[i], context)) return false;
    }
    return true;
}

const char *image_relocation_name(struct image image, const Elf64_Rela *relocation) {
    const Elf64_Sym *symbols = image_table(image, DT_SYMTAB);
    const char *names = image_table(image, DT_STRTAB);
    return names + symbols[ELF64_R_SYM(relocation->r_info)].st_name;
}

const Elf64_Phdr *image_segments(const void *start, size_t *count) {
    const Elf64_Ehdr *header = start;
    bool is_whole = memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
                    header->e_phoff + header->e_phnum * sizeof(Elf64_Phdr) <= PAGE;
    *count = is_whole ? header->e_phnum : 0;
    return (const Elf64_Phdr *)((const char *)start + header->e_phoff);
}

int image_segment_protection(const Elf64_Phdr *segment) {
    return (segment->p_flags & PF_R ? PROT_READ : 0) | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
           (segment->p_flags & PF_X ? PROT_EXEC : 0);
}
