// Runtimes allocate before any library constructor has run, and again in atexit handlers,
// destructors and the final stdio flush, after a preloaded library's own destructor.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *first;

static void note(const char *stage) {
    char *line = NULL;
    first = realloc(first, 100 * strlen(stage));
    int n = asprintf(&line, "%s: %s\n", stage, first);
    if (n < 0 || write(1, line, n) != n) _exit(1);
    free(line);
}

static void preinit(void) {
    first = strcpy(calloc(1, 32), "early block");
    note("preinit");
}
__attribute__((used, section(".preinit_array"))) static void (*const preinit_entry)(void) = preinit;
__attribute__((constructor(101))) static void construct(void) { note("constructor"); }
__attribute__((destructor(101))) static void destruct(void) { note("destructor"); }
static void last_handler(void) { note("atexit"); }
static void filler(void) { free(strdup(first)); }

static ssize_t flush_late(void *cookie, const char *data, size_t size) {
    (void)cookie, (void)data;
    note("final flush");
    return size;
}

int main(void) {
    atexit(last_handler);
    for (int i = 0; i < 100; i++) atexit(filler); // past 32 handlers, atexit itself allocates
    fputs("pending", fopencookie(NULL, "w", (cookie_io_functions_t){.write = flush_late}));
    note("main");
    return 5;
}
