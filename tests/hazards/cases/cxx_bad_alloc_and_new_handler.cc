// Databases install a new_handler that releases caches, and catch bad_alloc thrown out of operator
// new.
#include <new>
#include <stdint.h>
#include <stdio.h>
#include <string>

#include "../../program.h"

static volatile size_t huge = SIZE_MAX / 4;
static int calls;

static void give_up_on_third_call() {
    std::string note(100, 'n');
    KEEP(note.data());
    if (++calls == 3) std::set_new_handler(nullptr);
}

struct OutOfMemory : std::bad_alloc {};
static void throw_own_type() { throw OutOfMemory(); }

static void attempt(const char *name, std::new_handler handler) {
    const char *outcome = "allocated";
    calls = 0;
    std::set_new_handler(handler);
    try {
        char *p = new char[huge];
        KEEP(p);
        delete[] p;
    } catch (const OutOfMemory &) {
        outcome = "OutOfMemory";
    } catch (const std::bad_alloc &) {
        outcome = "bad_alloc";
    }
    printf("%s: %s after %d counted calls\n", name, outcome, calls);
}

int main() {
    attempt("no handler", nullptr);
    attempt("retrying handler", give_up_on_third_call);
    attempt("throwing handler", throw_own_type);
    char *p = new (std::nothrow) char[huge];
    KEEP(p);
    printf("nothrow with throwing handler: null %d\n", p == nullptr);
}
