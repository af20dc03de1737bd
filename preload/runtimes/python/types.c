#include "preload/runtimes/python/types.h"

#include "preload/runtimes/python/interpreter.h"
#include "preload/survey/peek.h"

// Positions in words, which are the same in every version that is followed.
enum { REFERENCES, TYPE, TYPE_NAME = 3, TYPE_FLAGS = 21, TYPE_DICTIONARY_OFFSET = 36, TYPE_WORDS };

// The collector's links may come before an object, and two words for its dictionary before those.
enum { LINK_WORDS = 2, LONGEST_PREFIX = 2 * LINK_WORDS };

#define HAS_MANAGED_DICTIONARY (1UL << 4)
#define IS_CLASS (1UL << 9)
#define IS_COLLECTED (1UL << 14)
#define IS_TYPE_OF_TYPES (1UL << 31)

// Other memory must not pass for a type, or its text would be stored as a name. A type's own type
// is `type`, or a metaclass whose type is.
static bool read_type(uintptr_t address, uintptr_t type[TYPE_WORDS]) {
    uintptr_t metaclass[TYPE_WORDS];
    return address > UINT16_MAX && address % sizeof address == 0 &&
           peek_read(type, address, sizeof metaclass) &&
           peek_read(metaclass, type[TYPE], sizeof metaclass) &&
           metaclass[TYPE] == (uintptr_t)python.type_type &&
           metaclass[TYPE_FLAGS] & IS_TYPE_OF_TYPES;
}

static bool describe(const uintptr_t fields[TYPE_WORDS], struct object_type *type) {
    if (!peek_read(type->name, fields[TYPE_NAME], sizeof type->name)) return false;
    type->name[sizeof type->name - 1] = '\0';
    type->has_dictionary =
        fields[TYPE_FLAGS] & IS_CLASS &&
        (fields[TYPE_FLAGS] & HAS_MANAGED_DICTIONARY || fields[TYPE_DICTIONARY_OFFSET]);
    return true;
}

bool types_find(uintptr_t address, size_t size, struct object_type *type) {
    uintptr_t words[LONGEST_PREFIX + TYPE + 1], fields[TYPE_WORDS];
    size_t count = least(size / sizeof *words, LENGTH(words));
    if (count <= TYPE || !peek_read(words, address, count * sizeof *words)) return false;
    for (size_t prefix = 0; prefix + TYPE < count; prefix += LINK_WORDS) {
        const uintptr_t *object = words + prefix;
        if (object[REFERENCES] && object[REFERENCES] <= UINT16_MAX &&
            read_type(object[TYPE], fields) && !(fields[TYPE_FLAGS] & IS_COLLECTED) == !prefix)
            return describe(fields, type);
    }
    return false;
}
