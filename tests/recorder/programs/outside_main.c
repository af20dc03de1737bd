// Allocates at every stage of a process's life. As a library, it starts before the recorder's
// constructor and ends after its destructor.
#include "../../program.h"

#define STAGE(name)                                                                                \
    static FRAME void name(void) { KEEP(malloc(100)); }

#ifdef LIBRARY
__attribute__((constructor)) STAGE(library_constructor);

// A new stack each time, so that the file must grow again after it was trimmed.
__attribute__((destructor)) static void library_destructor(void) { walk_all(12); }
#else
STAGE(before_libraries);
__attribute__((section(".preinit_array"),
               used)) static void (*const first)(void) = before_libraries;
__attribute__((constructor)) STAGE(constructor);
__attribute__((destructor)) STAGE(destructor);
STAGE(exit_handler);
STAGE(last_flush);

static ssize_t on_write(void *cookie, const char *data, size_t size) {
    (void)cookie, (void)data;
    last_flush();
    return (ssize_t)size;
}

int main(void) {
    atexit(exit_handler);
    fputs("x", fopencookie(NULL, "w", (cookie_io_functions_t){.write = on_write}));
    return 0;
}
#endif
