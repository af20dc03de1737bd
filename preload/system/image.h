// The dynamic symbols of ELF files in memory. dlsym would allocate when it fails, and would erase
// the program's pending dlerror.
#ifndef HEAPSHAPE_SYSTEM_IMAGE_H
#define HEAPSHAPE_SYSTEM_IMAGE_H

#include <link.h>

#include "preload/system/compiler.h"

struct image {
    uintptr_t bias; // run-time address minus link-time address
    const Elf64_Dyn *dynamic;
};

typedef bool image_relocation_visitor(struct image image, const Elf64_Rela *relocation,
                                      void *context);

HOT struct image image_of(const struct link_map *map) {
    return (struct image){map->l_addr, map->l_ld};
}

// The executable, followed through `l_next` by the libraries in lookup order.
const struct link_map *image_first(void);
const struct link_map *image_own(void);
const struct link_map *image_libc(void);

// The value of a dynamic entry, as a number or as an address; 0 if there is none.
uintptr_t image_number(struct image image, Elf64_Sxword tag);
void *image_table(struct image image, Elf64_Sxword tag);

// The default version of a symbol that the image defines, or NULL.
Elf64_Sym *image_symbol(struct image image, const char *name);
void *image_find(struct image image, const char *name);
void *image_find_in_libc(const char *name);

// The first of `map` and its successors that defines `name`, or NULL.
const struct link_map *image_that_defines(const struct link_map *map, const char *name);
void *image_find_from(const struct link_map *map, const char *name);

// What the program would call by this name without us.
void *image_find_next(const char *name);
#define IMAGE_NEXT(name) ((__typeof__(name) *)image_find_next(#name))

// Stops, and returns false, when `visit` does.
bool image_each_relocation(struct image image, image_relocation_visitor *visit, void *context);
const char *image_relocation_name(struct image image, const Elf64_Rela *relocation);

// The program headers of the ELF file whose first page is mapped at `start`.
const Elf64_Phdr *image_segments(const void *start, size_t *count);
int image_segment_protection(const Elf64_Phdr *segment);

#endif
