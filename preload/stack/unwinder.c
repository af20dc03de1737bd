// To learn a rule, libunwind steps once from made-up register values. Each is a symbol: an
// impossible address with its number in the top bits, which survives the adding of offsets.
// Reading at a symbol yields a new one. What the step returns thus spells out how it was computed.
#include "preload/stack/unwinder.h"

#include <libunwind.h>
#include <string.h>

#include "preload/stack/loader.h"
#include "preload/system/kernel.h"
#include "preload/system/memory.h"
#include "preload/system/private_library.h"
#include "preload/system/text.h"

enum { SYMBOL_SP, SYMBOL_FP, SYMBOL_OTHER, SYMBOL_FIRST_READ, SYMBOL_LIMIT = 48 };
enum { SYMBOL_SHIFT = 48, SYMBOL_MARK = 0x4000 };

struct session {
    const uintptr_t *registers;
    bool is_symbolic;
    bool lacks_table;
    struct loader_function function;
    unsigned symbol_count;
    uintptr_t read_at[SYMBOL_LIMIT];
};

#define QUOTE(name) #name
#define QUOTE_EXPANDED(name) QUOTE(name)
#define BIND(image, field, name) (library.field = image_find(image, QUOTE_EXPANDED(name)))

static INHERITED struct {
    __typeof__(unw_create_addr_space) *create_addr_space;
    __typeof__(unw_set_caching_policy) *set_caching_policy;
    __typeof__(unw_init_remote) *init_remote;
    __typeof__(unw_step) *step;
    __typeof__(unw_get_reg) *get_reg;
    int (*search_unwind_table)(unw_addr_space_t, unw_word_t, unw_dyn_info_t *, unw_proc_info_t *,
                               int, void *);
    unw_addr_space_t space;
} library;

static uintptr_t symbol_value(unsigned symbol) {
    return (uintptr_t)(SYMBOL_MARK + symbol) << SYMBOL_SHIFT;
}

// SYMBOL_LIMIT or more for a value that is no symbol plus an offset.
static unsigned symbol_in(uintptr_t value) {
    return ((value + (1ULL << (SYMBOL_SHIFT - 1))) >> SYMBOL_SHIFT) - SYMBOL_MARK;
}

static int find_function(unw_addr_space_t space, unw_word_t pc, unw_proc_info_t *info,
                         int needs_unwind_info, void *argument) {
    struct session *session = argument;
    int result = -UNW_ENOINFO;
    if (loader_function_at(pc, &session->function)) {
        unw_dyn_info_t table = {
            .start_ip = session->function.start,
            .end_ip = session->function.end,
            .format = UNW_INFO_FORMAT_REMOTE_TABLE,
            .u.rti = {.segbase = (unw_word_t)session->function.object.dlfo_eh_frame,
                      .table_data = (unw_word_t)session->function.entry,
                      .table_len = 1},
        };
        result = library.search_unwind_table(space, pc, &table, info, needs_unwind_info, session);
    }
    session->lacks_table = result < 0;
    // Told "no information", libunwind would guess from the frame pointer.
    return result < 0 ? -UNW_EINVAL : result;
}

static bool is_in_module(const struct session *session, uintptr_t address) {
    return address >= (uintptr_t)session->function.object.dlfo_map_start &&
           address < (uintptr_t)session->function.object.dlfo_map_end;
}

static int read_memory(unw_addr_space_t space, unw_word_t address, unw_word_t *value, int is_write,
                       void *argument) {
    (void)space, (void)is_write;
    struct session *session = argument;
    bool is_symbol = symbol_in(address) < SYMBOL_LIMIT;
    if (is_in_module(session, address) || (!is_symbol && kernel_can_read(address))) {
        memcpy(value, (const void *)address, sizeof *value);
        return 0;
    }
    if (!session->is_symbolic || session->symbol_count == SYMBOL_LIMIT) return -UNW_EINVAL;
    session->read_at[session->symbol_count] = address;
    *value = symbol_value(session->symbol_count++);
    return 0;
}

static int read_register(unw_addr_space_t space, unw_regnum_t number, unw_word_t *value,
                         int is_write, void *argument) {
    (void)space, (void)is_write;
    const struct session *session = argument;
    if (number < 0 || number >= MACHINE_REGISTERS) return -UNW_EBADREG;
    *value = session->registers[number];
    return 0;
}

static int find_no_dynamic_tables(unw_addr_space_t space, unw_word_t *address, void *argument) {
    (void)space, (void)argument;
    *address = 0;
    return -UNW_ENOINFO;
}

static long do_nothing(void) { return 0; }
static long fail(void) { return -1; }
static void *allocate_array(size_t count, size_t size) { return memory_allocate(count * size); }

static void *map_pages(void *hint, size_t size) {
    (void)hint;
    void *pages = memory_allocate(size);
    return pages ? pages : (void *)-1;
}

// Our lock stands in for libunwind's own, and its pipe serves only local unwinding.
static const struct private_import imports[] = {
    {"malloc", memory_allocate},
    {"calloc", allocate_array},
    {"mmap", map_pages},
    {"free", do_nothing},
    {"munmap", do_nothing},
    {"mincore", do_nothing},
    {"sigprocmask", do_nothing},
    {"pthread_mutex_lock", do_nothing},
    {"pthread_mutex_unlock", do_nothing},
    {"pipe2", fail},
    {NULL, NULL},
};

// The system's libunwind lies beside its libc.
static bool map_library(struct image *image) {
    const char *libc = image_libc()->l_name;
    struct text path;
    text_set(&path, libc);
    path.length = text_base_name(libc) - libc;
    text_add(&path, MACHINE_UNWIND_LIBRARY);
    return private_library_load(path.characters, imports, image);
}

bool unwinder_load(void) {
    struct image image;
    if (!map_library(&image) || !BIND(image, create_addr_space, unw_create_addr_space) ||
        !BIND(image, set_caching_policy, unw_set_caching_policy) ||
        !BIND(image, init_remote, unw_init_remote) || !BIND(image, step, unw_step) ||
        !BIND(image, get_reg, unw_get_reg) ||
        !BIND(image, search_unwind_table, UNW_OBJ(dwarf_search_unwind_table)))
        return false;
    unw_accessors_t accessors = {
        .find_proc_info = find_function,
        .put_unwind_info = (void *)do_nothing,
        .get_dyn_info_list_addr = find_no_dynamic_tables,
        .access_mem = read_memory,
        .access_reg = read_register,
    };
    library.space = library.create_addr_space(&accessors, 0);
    return library.space && library.set_caching_policy(library.space, UNW_CACHE_NONE) == 0;
}

static uintptr_t register_of(unw_cursor_t *cursor, int number) {
    unw_word_t value = 0;
    library.get_reg(cursor, number, &value);
    return value;
}

// The address that `value` was read from, or 0 if it is not simply a word that was read.
static uintptr_t source_of(const struct session *session, uintptr_t value) {
    unsigned symbol = symbol_in(value);
    bool was_read = symbol >= SYMBOL_FIRST_READ && symbol < session->symbol_count;
    return was_read && value == symbol_value(symbol) ? session->read_at[symbol] : 0;
}

static bool is_near(uintptr_t value, uintptr_t base, int64_t reach) {
    int64_t offset = (int64_t)(value - base);
    return offset >= -reach && offset <= reach;
}

static bool spell_frame(struct rule *rule, uintptr_t value) {
    unsigned symbol = symbol_in(value);
    if (symbol > SYMBOL_FP || !is_near(value, symbol_value(symbol), INT32_MAX)) return false;
    rule->frame_base = symbol == SYMBOL_SP ? RULE_FROM_SP : RULE_FROM_FP;
    rule->frame_offset = (int32_t)(value - symbol_value(symbol));
    return true;
}

static bool spell_saved_fp(struct rule *rule, uintptr_t slot, uintptr_t frame) {
    const uintptr_t bases[] = {[RULE_FROM_SP] = symbol_value(SYMBOL_SP),
                               [RULE_FROM_FP] = symbol_value(SYMBOL_FP),
                               [RULE_FROM_FRAME] = frame};
    for (int base = RULE_FROM_FRAME; base >= 0; base--) {
        if (!is_near(slot, bases[base], INT16_MAX)) continue;
        rule->fp_base = base;
        rule->fp_offset = (int16_t)(slot - bases[base]);
        return true;
    }
    return false;
}

static enum rule_kind spell_step(const struct session *session, unw_cursor_t *caller,
                                 struct rule *rule) {
    uintptr_t frame = register_of(caller, MACHINE_SP), frame_slot = source_of(session, frame);
    uintptr_t pc_slot = source_of(session, register_of(caller, MACHINE_PC));
    uintptr_t fp = register_of(caller, MACHINE_FP);
    if (!spell_frame(rule, frame_slot ? frame_slot : frame)) return RULE_UNUSUAL;
    rule->fp_base = RULE_UNSAVED;
    if (fp != symbol_value(SYMBOL_FP) && !spell_saved_fp(rule, source_of(session, fp), frame))
        return RULE_UNUSUAL;
    if (pc_slot == frame - sizeof(uintptr_t)) return frame_slot ? RULE_INDIRECT : RULE_PLAIN;
    if (!frame_slot || !is_near(pc_slot, symbol_value(SYMBOL_SP), INT16_MAX)) return RULE_UNUSUAL;
    rule->pc_offset = (int16_t)(pc_slot - symbol_value(SYMBOL_SP));
    return RULE_SIGNAL;
}

void unwinder_teach(struct rule *rule) {
    uintptr_t registers[MACHINE_REGISTERS];
    for (size_t i = 0; i < MACHINE_REGISTERS; i++) registers[i] = symbol_value(SYMBOL_OTHER);
    registers[MACHINE_SP] = symbol_value(SYMBOL_SP);
    registers[MACHINE_FP] = symbol_value(SYMBOL_FP);
    registers[MACHINE_PC] = rule->pc;
    struct session session = {
        .registers = registers, .is_symbolic = true, .symbol_count = SYMBOL_FIRST_READ};
    unw_cursor_t cursor;
    int result = library.init_remote(&cursor, library.space, &session);
    if (result == 0) result = library.step(&cursor);
    rule->function = session.lacks_table ? rule->pc : session.function.start;
    if (session.lacks_table)
        rule->kind = RULE_NO_TABLE;
    else if (result < 0)
        rule->kind = RULE_UNUSUAL;
    else if (register_of(&cursor, MACHINE_PC) == 0)
        rule->kind = RULE_OUTERMOST;
    else
        rule->kind = spell_step(&session, &cursor, rule);
}

void unwinder_walk(const uintptr_t *registers, unwinder_visitor *visit, void *context) {
    struct session session = {.registers = registers};
    unw_cursor_t cursor;
    if (library.init_remote(&cursor, library.space, &session) < 0) return;
    while (library.step(&cursor) > 0)
        if (!visit(register_of(&cursor, MACHINE_PC), register_of(&cursor, MACHINE_SP), context))
            return;
}
