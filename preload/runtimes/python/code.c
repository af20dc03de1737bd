#include "preload/runtimes/python/code.h"

#include "preload/runtimes/python/unicode.h"
#include "preload/store/records.h"
#include "preload/system/lock.h"

enum { OWNED_BY_NATIVE_STACK = 3, INSTRUCTION_SIZE = 2 };

struct code_deaths code_deaths;

static INHERITED void (*deallocate_behind)(void *code);
static struct record_table places;

// Subinterpreters may each have a GIL of their own.
static void deallocate(void *code) {
    ATOMIC_ADD(*code_life(code), 1);
    ATOMIC_ADD(code_deaths.total, 1);
    deallocate_behind(code);
}

void code_watch_deaths(void) {
    if (deallocate_behind) return;
    void **slot = &PYTHON_FIELD(void *, python.code_type, PYTHON_TYPE_DEALLOC);
    deallocate_behind = *slot;
    *slot = deallocate;
}

static format_id intern_name(const void *code, unsigned field) {
    static struct text name;
    unicode_encode(PYTHON_FIELD(const void *, code, field), &name);
    return records_intern_text(name.characters);
}

static format_id find_place(const void *code) {
    lock_acquire();
    struct format_place place = {.kind = FORMAT_PYTHON,
                                 .path = intern_name(code, python.layout.code.path),
                                 .function = intern_name(code, python.layout.code.name)};
    format_id id = place.path && place.function
                       ? records_find(&places, FORMAT_PLACE, &place,
                                      offsetof(struct format_place, build_id_size), sizeof place)
                       : 0;
    lock_release();
    return id;
}

// The lock costs two system calls, and most functions allocate on several lines.
static format_id place_of(const void *code, struct code_places *known) {
    struct code_place *entry =
        &known->entries[hash_pair((uintptr_t)code, 0) >> (64 - CODE_PLACE_ORDER)];
    uint32_t life = LOAD(*code_life(code));
    if (entry->code != code || entry->life != life)
        *entry = (struct code_place){code, life, find_place(code)};
    return entry->place;
}

bool code_is_entry_frame(const void *frame) {
    unsigned owner = python.layout.frame.owner;
    return owner != ABSENT && PYTHON_FIELD(char, frame, owner) == OWNED_BY_NATIVE_STACK;
}

// Since 3.11 the instructions follow the code object's fixed part, and the first few only set the
// frame up: what they allocate, such as a generator, belongs to the caller's line.
struct walk_frame code_locate(const void *frame, struct code_places *known) {
    if (code_is_entry_frame(frame)) return (struct walk_frame){0};
    const void *code = code_of_frame(frame);
    int index = (int)code_position_of_frame(frame);
    if (python.layout.code.first_traceable != ABSENT) {
        index = (index - python.layout.code.size) / INSTRUCTION_SIZE;
        if (index < PYTHON_FIELD(int, code, python.layout.code.first_traceable))
            return (struct walk_frame){0};
    }
    int line = python.line_at(code, index * INSTRUCTION_SIZE);
    if (line <= 0) line = python.line_at(code, -1); // the function's first
    return (struct walk_frame){.offset = line < 0 ? 0 : line, .place = place_of(code, known)};
}
