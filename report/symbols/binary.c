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

void binary_close(struct binary *binary) { dwfl_end(binary->session); }

bool binary_next_symbol(const struct binary *binary, struct symbol *symbol) {
    for (int count = dwfl_module_getsymtab(binary->module); ++symbol->index < count;) {
        GElf_Sym entry;
        GElf_Word section;
        symbol->name = dwfl_module_getsym_info(binary->module, symbol->index, &entry,
                                               &symbol->start, &section, NULL, NULL);
        if (symbol->name && *symbol->name && entry.st_size && section != SHN_UNDEF &&
            GELF_ST_TYPE(entry.st_info) != STT_TLS) {
            symbol->size = entry.st_size;
            return true;
        }
    }
    return false;
}

// The innermost wins, and of several names for one address the plainest.
static bool is_better(const struct symbol *symbol, const struct symbol *best) {
    if (!best->name || symbol->start != best->start) return symbol->start >= best->start;
    int order = COMPARE(strspn(symbol->name, "_"), strspn(best->name, "_"));
    if (!order) order = COMPARE(strlen(symbol->name), strlen(best->name));
    return (order ? order : strcmp(symbol->name, best->name)) < 0;
}

static size_t first_from(struct frame *const *frames, size_t count, uint64_t address) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (frames[middle]->key.offset < address)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// One pass: libdw's own lookup goes through the whole table for each address.
struct symbol *binary_find_symbols(const struct binary *binary, struct frame *const *frames,
                                   size_t count) {
    struct symbol *best = NEW_ARRAY(struct symbol, count);
    for (struct symbol symbol = {0}; count && binary_next_symbol(binary, &symbol);)
        for (size_t i = first_from(frames, count, symbol.start);
             i < count && frames[i]->key.offset - symbol.start < symbol.size; i++)
            if (is_better(&symbol, &best[i])) best[i] = symbol;
    return best;
}
