#include "preload/stack/loader.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "preload/store/records.h"
#include "preload/system/environment.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"
#include "preload/system/text.h"

// The layout of .eh_frame_hdr that every linker writes: version 1, a 4-byte pointer and count,
// then pairs of 4-byte offsets from the header.
struct unwind_index {
    uint8_t encodings[4];
    int32_t tables;
    uint32_t count;
    int32_t entries[][2];
};
static const uint8_t usual_encodings[4] = {1, 0x1b, 0x03, 0x3b};

static void read_build_id(const Elf64_Phdr *notes, uintptr_t bias, struct format_place *place) {
    uintptr_t at = bias + notes->p_vaddr, end = at + notes->p_memsz;
    size_t alignment = most(notes->p_align, 4);
    while (at + sizeof(Elf64_Nhdr) <= end) {
        const Elf64_Nhdr *note = (const Elf64_Nhdr *)at;
        uintptr_t content = round_up(at + sizeof *note + note->n_namesz, alignment);
        at = round_up(content + note->n_descsz, alignment);
        if (at > end || note->n_type != NT_GNU_BUILD_ID || note->n_namesz != sizeof "GNU") continue;
        if (memcmp(note + 1, "GNU", sizeof "GNU") != 0) continue;
        place->build_id_size = least(note->n_descsz, sizeof place->build_id);
        memcpy(place->build_id, (const void *)content, place->build_id_size);
    }
}

// The loader's name for a file is empty for the executable, and may be relative to a directory
// that the program has left. The kernel knows what is mapped.
static void find_path(const struct dl_find_object *object, const Elf64_Phdr *first_load,
                      struct text *path) {
    const char *name = object->dlfo_link_map->l_name;
    text_set(path, name[0] || !environment_arguments()[0] ? name : environment_arguments()[0]);
    if (name[0] == '/' || !first_load) return;
    uintptr_t start = object->dlfo_link_map->l_addr + first_load->p_vaddr;
    struct text link;
    text_set(&link, "/proc/self/map_files/");
    text_add_number(&link, round_down(start, PAGE), 16);
    text_add(&link, "-");
    text_add_number(&link, round_up(start + first_load->p_filesz, PAGE), 16);
    long length = KERNEL(readlinkat, AT_FDCWD, link.characters, path->characters, PATH_MAX - 1);
    if (length < 0 && !name[0])
        length = KERNEL(readlinkat, AT_FDCWD, "/proc/self/exe", path->characters, PATH_MAX - 1);
    if (length > 0) path->characters[length] = '\0';
}

// For a file with gaps between its segments, the loader reports only the segment that was asked
// about. The ELF header is at the load bias, or at the fixed address of an executable.
const void *loader_header(const struct dl_find_object *object) {
    struct dl_find_object lowest = *object;
    const struct link_map *map = object->dlfo_link_map;
    _dl_find_object(map->l_addr ? (void *)map->l_addr : image_table(image_of(map), DT_STRTAB),
                    &lowest);
    const void *start = (lowest.dlfo_link_map == map ? &lowest : object)->dlfo_map_start;
    return (const void *)round_down((uintptr_t)start, PAGE);
}

static struct format_place describe(const struct dl_find_object *object) {
    struct format_place place = {.kind = FORMAT_NATIVE};
    const Elf64_Phdr *first_load = NULL;
    size_t count;
    const Elf64_Phdr *segments = image_segments(loader_header(object), &count);
    for (size_t i = 0; i < count; i++) {
        if (segments[i].p_type == PT_LOAD && !first_load) first_load = &segments[i];
        if (segments[i].p_type == PT_NOTE)
            read_build_id(&segments[i], object->dlfo_link_map->l_addr, &place);
    }
    struct text path;
    find_path(object, first_load, &path);
    struct stat status = {0};
    if (!place.build_id_size) KERNEL(newfstatat, AT_FDCWD, path.characters, &status, 0);
    place.file_size = status.st_size;
    place.modified_ns = (uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
    place.path = records_intern_text(path.characters);
    return place;
}

struct module *loader_module_at(uintptr_t address) {
    struct dl_find_object object;
    if (_dl_find_object((void *)address, &object) != 0) return NULL;
    const struct link_map *map = object.dlfo_link_map;
    struct module *module = module_loaded_as(map);
    if (module || store_is_full()) return module;
    struct format_place place = describe(&object);
    return module_load(&place, map, map->l_addr, loader_header(&object));
}

bool loader_function_at(uintptr_t address, struct loader_function *function) {
    if (_dl_find_object((void *)address, &function->object) != 0) return false;
    const struct unwind_index *index = function->object.dlfo_eh_frame;
    if (!index || memcmp(index->encodings, usual_encodings, sizeof usual_encodings) != 0)
        return false;
    int64_t offset = (int64_t)(address - (uintptr_t)index);
    if (!index->count || index->entries[0][0] > offset) return false;
    size_t found = 0;
    for (size_t left = index->count; left > 1; left -= left / 2)
        found += index->entries[found + left / 2][0] <= offset ? left / 2 : 0;
    function->entry = index->entries[found];
    function->start = (uintptr_t)index + index->entries[found][0];
    function->end = found + 1 < index->count ? (uintptr_t)index + index->entries[found + 1][0]
                                             : (uintptr_t)function->object.dlfo_map_end;
    return true;
}
