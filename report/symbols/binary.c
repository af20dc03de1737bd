#include "report/symbols/binary.h"

#include <errno.h>
#include <gelf.h>
#include <unistd.h>

#include "report/base/files.h"

// The standard search finds separate debug files by build id and by debug link, and asks
// debuginfod only if DEBUGINFOD_URLS is set.
static const Dwfl_Callbacks callbacks = {
    .find_elf = dwfl_build_id_find_elf,
    .find_debuginfo = dwfl_standard_find_debuginfo,
    .section_address = dwfl_offline_section_address,
};

Elf_Scn *binary_section(Elf *elf, const char *name) {
    size_t names;
    if (!elf || elf_getshdrstrndx(elf, &names) != 0) return NULL;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *found =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (found && strcmp(found, name) == 0) return section;
    }
    return NULL;
}

static bool is_recorded_file(const struct binary *binary, const struct format_place *record,
                             const struct stat *status) {
    if (!record->build_id_size)
        return (uint64_t)status->st_size == record->file_size &&
               binary->modified_ns == record->modified_ns;
    const unsigned char *id;
    GElf_Addr address;
    int size = dwfl_module_build_id(binary->module, &id, &address);
    if (size > (int)sizeof record->build_id) size = sizeof record->build_id;
    return size == (int)record->build_id_size && memcmp(id, record->build_id, size) == 0;
}

// The runtime's frames are never callsites, and unpacking libc's DWARF would take longer than all
// the rest of a short run.
static enum name_quality load_names(struct binary *binary, const struct place *place) {
    if (!place->is_runtime)
        binary->dwarf = dwfl_module_getdwarf(binary->module, &binary->dwarf_bias);
    if (binary->dwarf) return NAMES_LINES;
    dwfl_module_getsymtab(binary->module);
    const char *debug_file = NULL;
    dwfl_module_info(binary->module, NULL, NULL, NULL, NULL, NULL, NULL, &debug_file);
    GElf_Addr bias;
    bool has_symbols = binary_section(dwfl_module_getelf(binary->module, &bias), ".symtab");
    return has_symbols || debug_file ? NAMES_SYMBOLS : NAMES_EXPORTED;
}

const char *binary_open(struct binary *binary, const struct place *place) {
    struct stat status;
    int file = files_open_regular(place->raw_path, &status);
    if (file < 0) return errno == ENOENT ? "is gone" : text_format("is unreadable (%m)");
    *binary = (struct binary){dwfl_begin(&callbacks), .modified_ns = files_modified_ns(&status)};
    binary->module = dwfl_report_elf(binary->session, place->name, place->raw_path, file, 0, true);
    if (!binary->module) close(file);
    dwfl_report_end(binary->session, NULL, NULL);
    if (!binary->module || !is_recorded_file(binary, &place->record, &status)) {
        binary_close(binary);
        return "has changed since it was recorded";
    }
    binary->quality = load_names(binary, place);
    return NULL;
}

void binary_close(struct binary *binary) {
    dwfl_end(binary->session);
    memory_free(binary->symbols.items);
}

// Of several names for one address, the last wins: the plainest.
static int by_address(const void *left, const void *right) {
    const struct symbol *a = left, *b = right;
    if (a->start != b->start) return COMPARE(a->start, b->start);
    int underscores = COMPARE(strspn(b->name, "_"), strspn(a->name, "_"));
    int length = COMPARE(strlen(b->name), strlen(a->name));
    return underscores ? underscores : length ? length : strcmp(b->name, a->name);
}

// libdw's own lookup goes through the whole table for each address.
static void sort_symbols(struct binary *binary) {
    VECTOR_PUSH(binary->symbols, (struct symbol){0, 0, ""});
    for (int i = 0, count = dwfl_module_getsymtab(binary->module); i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        GElf_Word section;
        const char *name =
            dwfl_module_getsym_info(binary->module, i, &symbol, &address, &section, NULL, NULL);
        if (name && *name && symbol.st_size && section != SHN_UNDEF &&
            GELF_ST_TYPE(symbol.st_info) != STT_TLS)
            VECTOR_PUSH(binary->symbols, (struct symbol){address, symbol.st_size, name});
    }
    VECTOR_SORT(binary->symbols, by_address);
}

const char *binary_symbol_at(struct binary *binary, uint64_t address) {
    if (!binary->symbols.count) sort_symbols(binary);
    const struct symbol *symbol = binary->symbols.items;
    for (size_t left = binary->symbols.count; left > 1; left -= left / 2)
        if (symbol[left / 2].start <= address) symbol += left / 2;
    return address - symbol->start < symbol->size ? symbol->name : NULL;
}
