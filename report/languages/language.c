#include "report/languages/language.h"

extern struct language c_language, cxx_language, rust_language, python_language;

struct language *const languages[] = {
    [LANGUAGE_C] = &c_language,
    [LANGUAGE_CXX] = &cxx_language,
    [LANGUAGE_RUST] = &rust_language,
    [LANGUAGE_PYTHON] = &python_language,
};

#define NAME(constant, name) name,
const char *const remedy_names[] = {NULL, REMEDIES(NAME)};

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
