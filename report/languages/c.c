#include "report/languages/language.h"

// These also serve as the wrappers of other libraries, as in g_strdup.
static struct clue read_frame(const char *function, const char *arguments) {
    (void)arguments;
    bool makes_text =
        strstr(function, "strdup") || strstr(function, "strndup") || strstr(function, "asprintf");
    return makes_text ? (struct clue){CONTAINER_TEXT, "char[]", .strength = 2} : (struct clue){0};
}

static const struct advice advice[] = {
    {REMEDY_BY_VALUE, CONTAINER_UNKNOWN, "one size: store the values themselves in one array"},
    {REMEDY_ONE_BUFFER, CONTAINER_UNKNOWN, "sizes vary: use one buffer and 32-bit offsets"},
    {REMEDY_TAGGED_UNION, CONTAINER_UNKNOWN, "several types: store a tagged union in one array"},
    {REMEDY_BY_INDEX, CONTAINER_UNKNOWN,
     "keep the elements in one array, with 32-bit indices if they need links; if code holds "
     "pointers to them, use an arena"},
    {REMEDY_OPEN_ADDRESSING, CONTAINER_UNKNOWN,
     "keep the entries in the table itself, with open addressing"},
    {REMEDY_ARENA, CONTAINER_UNKNOWN,
     "take them from an arena, or from a pool if they die one by one; neither moves them"},
    {REMEDY_REUSE, CONTAINER_TEXT,
     "write the text into one buffer that you keep, or pass a pointer and length"},
    {REMEDY_REUSE, CONTAINER_OBJECT,
     "keep it on the stack, where a function can return it by value or fill it in"},
    {REMEDY_REUSE, CONTAINER_UNKNOWN,
     "use the stack, or keep one buffer across calls; to read part of a buffer, pass a pointer and "
     "length"},
    {REMEDY_BORROW, CONTAINER_UNKNOWN, "pass a pointer and length in place of a copy"},
    {REMEDY_SHRINK, CONTAINER_OBJECT,
     "make the struct smaller: a union for fields that exclude each other, a pointer for a fixed "
     "array or for fields that are rarely set"},
    {REMEDY_SHRINK, CONTAINER_UNKNOWN,
     "allocate what each needs: start small and grow, or realloc to the final size"},
    {REMEDY_INTERN, CONTAINER_UNKNOWN, "keep one of each value in a table, and point to that"},
    {REMEDY_DOUBLE, CONTAINER_UNKNOWN,
     "keep a capacity and double it when it is full, or allocate the final size once"},
    {REMEDY_RESERVE, CONTAINER_UNKNOWN, "start each with a capacity of"},
    {0},
};

struct language c_language = {
    .library_files = {.source = "^/usr/include/([^/]+/)?bits/"},
    .library_functions = {.source = "^(_start|__libc_csu_init)$"},
    .read_frame = read_frame,
    .advice = advice,
};
