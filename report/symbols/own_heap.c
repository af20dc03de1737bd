#include "report/symbols/own_heap.h"

#include <gelf.h>

#include "report/base/pattern.h"

const char *const own_heap_names[] = {NULL, "Go", "JavaScript", "jemalloc", "mimalloc", "tcmalloc"};

// A function that it defines; or, if the binary is stripped, the text around "malloc" in one of its
// messages. That text is in two parts so that the tool does not recognise itself.
static struct {
    struct pattern function;
    const char *before, *after;
} marks[OWN_HEAP_COUNT] = {
    [OWN_HEAP_JAVASCRIPT] = {.function = {.source = "^napi_create_object$"}},
    [OWN_HEAP_JEMALLOC] = {{.source = "(^|_)(je|rjem)_([a-z]+_)*mallocx?$"}, "<je", ">: Error in "},
    [OWN_HEAP_MIMALLOC] = {{.source = "(^|_)mi_malloc(_aligned)?$"}, "mi", ": warning: "},
    [OWN_HEAP_TCMALLOC] = {{.source = "^tc_malloc$"}, "tc", ": allocation failed"},
};

static enum own_heap find_by_functions(struct binary *binary) {
    for (struct symbol symbol = {0}; binary_next_symbol(binary, &symbol);) {
        const char *name = symbol.name;
        // For speed: all are names from C, and have one of these parts.
        if (text_has_prefix(name, "_Z") ||
            (!strstr(name, "_malloc") && !text_has_prefix(name, "napi_")))
            continue;
        for (enum own_heap heap = 0; heap < OWN_HEAP_COUNT; heap++)
            if (pattern_matches(&marks[heap].function, name)) return heap;
    }
    return OWN_HEAP_NONE;
}

static bool has_at(const Elf_Data *data, size_t offset, const char *text) {
    return offset < data->d_size && strlen(text) <= data->d_size - offset &&
           memcmp((const char *)data->d_buf + offset, text, strlen(text)) == 0;
}

static enum own_heap find_by_messages(const Elf_Data *data) {
    static const char word[] = "malloc";
    const char *start = data->d_buf, *end = start + data->d_size;
    for (const char *at = start; (at = memmem(at, end - at, word, strlen(word))); at++)
        for (enum own_heap heap = 0; heap < OWN_HEAP_COUNT; heap++)
            if (marks[heap].before &&
                has_at(data, at - start - strlen(marks[heap].before), marks[heap].before) &&
                has_at(data, at - start + strlen(word), marks[heap].after))
                return heap;
    return OWN_HEAP_NONE;
}

enum own_heap own_heap_find(struct binary *binary) {
    GElf_Addr bias;
    Elf *elf = dwfl_module_getelf(binary->module, &bias);
    if (binary_section(elf, ".go.buildinfo")) return OWN_HEAP_GO;
    enum own_heap heap = find_by_functions(binary);
    const Elf_Data *constants = heap ? NULL : elf_rawdata(binary_section(elf, ".rodata"), NULL);
    return constants && constants->d_buf ? find_by_messages(constants) : heap;
}
