#include "preload/runtimes/python/unicode.h"

#include "preload/runtimes/python/interpreter.h"

enum { WIDTH_SHIFT = 2, WIDTH_MASK = 7, IS_COMPACT = 1 << 5, IS_ASCII = 1 << 6 };
enum { FIRST_ESCAPED_BYTE = 0xdc80, LAST_ESCAPED_BYTE = 0xdcff };

static void add_character(struct text *text, uint32_t character) {
    char bytes[5] = {(char)character};
    bool is_escape = character >= FIRST_ESCAPED_BYTE && character <= LAST_ESCAPED_BYTE;
    if (character >= 0x80 && !is_escape) {
        unsigned following = 1 + (character >= 0x800) + (character >= 0x10000);
        for (unsigned i = following; i > 0; i--, character >>= 6)
            bytes[i] = (char)(0x80 | (character & 0x3f));
        bytes[0] = (char)(0xff80 >> following | character);
    }
    text_add(text, bytes);
}

// An instance of a subclass of str is not compact: it points to its characters.
static const void *characters_of(const void *string, unsigned state) {
    if (!(state & IS_COMPACT))
        return PYTHON_FIELD(const void *, string, python.layout.string.compact_size);
    return (const char *)string +
           (state & IS_ASCII ? python.layout.string.ascii_size : python.layout.string.compact_size);
}

void unicode_encode(const void *string, struct text *text) {
    unsigned state = PYTHON_FIELD(uint8_t, string, PYTHON_STRING_STATE);
    unsigned width = state >> WIDTH_SHIFT & WIDTH_MASK;
    const void *characters = characters_of(string, state);
    size_t length = characters ? PYTHON_FIELD(size_t, string, PYTHON_STRING_LENGTH) : 0;
    text_set(text, "");
    for (size_t i = 0; i < length && !text->is_cut; i++)
        add_character(text, width == 1   ? ((const uint8_t *)characters)[i]
                            : width == 2 ? ((const uint16_t *)characters)[i]
                                         : ((const uint32_t *)characters)[i]);
}
