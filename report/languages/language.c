#include "report/languages/language.h"

extern struct language c_language, cxx_language, rust_language, python_language;

struct language *const languages[] = {
    [LANGUAGE_C] = &c_language,
    [LANGUAGE_CXX] = &cxx_language,
    [LANGUAGE_RUST] = &rust_language,
    [LANGUAGE_PYTHON] = &python_language,
};

const char *const remedy_names[REMEDY_COUNT] = {
    [REMEDY_BY_VALUE] = "by-value",     [REMEDY_ARENA] = "arena",
    [REMEDY_ONE_BUFFER] = "one-buffer", [REMEDY_TAGGED_UNION] = "tagged-union",
    [REMEDY_BY_INDEX] = "by-index",     [REMEDY_OPEN_ADDRESSING] = "open-addressing",
    [REMEDY_COLUMNS] = "columns",       [REMEDY_SLOTS] = "slots",
    [REMEDY_REUSE] = "reuse",           [REMEDY_BORROW] = "borrow",
    [REMEDY_SHRINK] = "shrink",         [REMEDY_INTERN] = "intern",
    [REMEDY_DOUBLE] = "double",         [REMEDY_RESERVE] = "reserve",
};

enum language_id language_of_place(unsigned place_kind) {
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id]->runtime && languages[id]->runtime->place_kind == place_kind) return id;
    return LANGUAGE_C;
}

const char *language_advice(const struct language *language, enum remedy remedy,
                            enum container container) {
    for (const struct advice *advice = language->advice; advice->remedy; advice++)
        if (advice->remedy == remedy && (!advice->container || advice->container == container))
            return advice->text;
    return NULL;
}
