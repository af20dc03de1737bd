// An ELF file, opened with libdw, that is known to be the one that was recorded.
#ifndef HEAPSHAPE_SYMBOLS_BINARY_H
#define HEAPSHAPE_SYMBOLS_BINARY_H

#include <elfutils/libdwfl.h>

#include "report/profile/profile.h"

struct symbol {
    uint64_t start;
    uint64_t size;
    const char *name; // mangled
    int index;
};

// Addresses are link-time ones.
struct binary {
    Dwfl *session;
    Dwfl_Module *module;
    Dwarf *dwarf; // NULL without debug information
    Dwarf_Addr dwarf_bias;
    enum name_quality quality;
    uint64_t modified_ns;
};

// Returns NULL, or why the file cannot lend its names.
const char *binary_open(struct binary *binary, const struct place *place);
void binary_close(struct binary *binary);

// Steps to the next function or variable that the binary defines, from a zeroed symbol to the
// first.
bool binary_next_symbol(const struct binary *binary, struct symbol *symbol);

// For each frame, the symbol that covers it, or one with no name. The frames are in order of
// offset.
struct symbol *binary_find_symbols(const struct binary *binary, struct frame *const *frames,
                                   size_t count);

// NULL if there is none.
Elf_Scn *binary_section(Elf *elf, const char *name);

#endif
