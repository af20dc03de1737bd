// An ELF file, opened with libdw, that is known to be the one that was recorded.
#ifndef HEAPSHAPE_SYMBOLS_BINARY_H
#define HEAPSHAPE_SYMBOLS_BINARY_H

#include <elfutils/libdwfl.h>

#include "report/profile/profile.h"

struct symbol {
    uint64_t start;
    uint64_t size;
    const char *name;
};

// Addresses are link-time ones.
struct binary {
    Dwfl *session;
    Dwfl_Module *module;
    Dwarf *dwarf; // NULL without debug information
    Dwarf_Addr dwarf_bias;
    enum name_quality quality;
    uint64_t modified_ns;
    VECTOR(struct symbol) symbols;
};

// Returns NULL, or why the file cannot lend its names.
const char *binary_open(struct binary *binary, const struct place *place);
void binary_close(struct binary *binary);

// The mangled name of the symbol that covers `address`, or NULL.
const char *binary_symbol_at(struct binary *binary, uint64_t address);

// NULL if there is none.
Elf_Scn *binary_section(Elf *elf, const char *name);

#endif
