#include "report/languages/language.h"

#define PACKAGES "/lib(64)?/python3[0-9.]*(zip)?/|/(site|dist)-packages/"

// Dataclasses, named tuples and NumPy compile functions from text, with names such as <string>. So
// does `python -c`, but its code is also the outermost; and prompts number their inputs.
static bool is_generated(const char *file, const char *outermost) {
    if (file[0] != '<' || file == outermost || text_has_prefix(file, "<frozen ")) return false;
    return strcmp(file, "<stdin>") != 0 && !strstr(file, "python-input-");
}

// The recorder looks for CPython only as a process starts.
static const char *why_not_followed(unsigned conditions, bool has_library) {
    if (conditions & FORMAT_PYTHON_FOLLOWED) return NULL;
    if (conditions & FORMAT_PYTHON_UNKNOWN) return "this Python version or build is not known";
    if (conditions & FORMAT_PYTHON_DISABLED) return "HEAPSHAPE_PYTHON=0 was set";
    return has_library ? "libpython was loaded by dlopen, and is not in LD_PRELOAD" : NULL;
}

static struct runtime_gap find_gap(unsigned conditions, bool has_library) {
    const char *cause = why_not_followed(conditions, has_library);
    if (!cause) return (struct runtime_gap){0};
    if (conditions & FORMAT_PYTHON_ON_MALLOC)
        return (struct runtime_gap){text_format("%s, so callsites are the interpreter's.", cause),
                                    false};
    const char *way_out = conditions & FORMAT_PYTHON_FREE_THREADED
                              ? "Use a build that is not free-threaded"
                              : "PYTHONMALLOC=malloc has them counted, unless -E or -I is given";
    return (struct runtime_gap){
        text_format(
            "%s, so objects in its pools are not seen and callsites are the interpreter's. %s.",
            cause, way_out),
        true};
}

// A list adds an eighth and a little more, which at first looks like no rule.
static uint64_t next_list_size(uint64_t size) {
    uint64_t needed = size / sizeof(void *) + 1;
    return (needed + needed / 8 + 6) / 4 * 4 * sizeof(void *);
}

// A module's file, or a package's folder.
static size_t package_length(const char *path) {
    const char *packages = strstr(path, "-packages/");
    if (!packages) return 0;
    const char *name = packages + strlen("-packages/"), *slash = strchr(name, '/');
    return slash ? (size_t)(slash + 1 - path) : strlen(path);
}

static enum container container_of(const char *type) {
    if (strcmp(type, "str") == 0 || strcmp(type, "bytes") == 0) return CONTAINER_TEXT;
    if (strcmp(type, "dict") == 0) return CONTAINER_TABLE;
    if (strcmp(type, "collections.deque") == 0) return CONTAINER_CHUNK;
    bool is_number = strcmp(type, "int") == 0 || strcmp(type, "float") == 0;
    return is_number ? CONTAINER_NUMBER : CONTAINER_OBJECT;
}

static struct runtime cpython = {
    .place_kind = FORMAT_PYTHON,
    .followed = FORMAT_PYTHON_FOLLOWED,
    .marker = "[Python interpreter]",
    .binaries = {.source = "^(libpython3[0-9.]*\\.so|python[0-9.]*$)"},
    .installed_scripts = {.source = PACKAGES "|^<frozen "},
    .installed_binaries = {.source = PACKAGES "|^(/usr)?/lib(64)?/"},
    .loader_scripts = {.source = "^<frozen (importlib\\._bootstrap|getpath>)"},
    .launcher_lines = {.source = "^sys\\.exit\\([A-Za-z_.]+\\(\\)\\)$"},
    .array_binaries = {.source = "/numpy/"},
    .array_type = "numpy.ndarray",
    .copying_lines = {.source = "[]A-Za-z0-9_)]\\[[^]:,]*:[^],]*\\]|(^|[^A-Za-z_])(deep)?copy\\(|[ "
                                "(=](list|bytes|bytearray|tuple|dict)\\([A-Za-z_.]+\\)"},
    .is_generated = is_generated,
    .package_length = package_length,
    .libraries = {.source = "^libpython3"},
    .find_gap = find_gap,
    .object_header = 16,
    .string_header = 41, // with the terminator; 8 more before 3.12
    .smallest_number = 24,
    .largest_number = 32,
    .slotted_header = 32,
    .container_of = container_of,
};

// There is no way to reserve, and filling a list by index is no faster than appending.
static const struct advice advice[] = {
    {REMEDY_BY_VALUE, CONTAINER_UNKNOWN, "keep the numbers in one array.array or NumPy array"},
    {REMEDY_ONE_BUFFER, CONTAINER_UNKNOWN,
     "write the text to one io.StringIO; to find each part again, keep its offset in an "
     "array.array"},
    {REMEDY_COLUMNS, CONTAINER_UNKNOWN,
     "keep each field in an array.array of its own, or all of them in one NumPy array"},
    {REMEDY_SLOTS, CONTAINER_UNKNOWN,
     "give the class __slots__, or a dataclass slots=True; an array.array for each field would "
     "save more"},
    {REMEDY_BY_INDEX, CONTAINER_UNKNOWN,
     "keep the elements in a list, a collections.deque or an array.array"},
    {REMEDY_REUSE, CONTAINER_ARRAY, "update an array in place, with += or out="},
    {REMEDY_REUSE, CONTAINER_UNKNOWN,
     "move what does not change out of the loop, and make fewer intermediate values"},
    {REMEDY_BORROW, CONTAINER_ARRAY, "use a view, or update the array in place"},
    {REMEDY_BORROW, CONTAINER_UNKNOWN,
     "keep an index or a memoryview in place of a copy; to take from the front, use a bytearray or "
     "a collections.deque"},
    {REMEDY_INTERN, CONTAINER_UNKNOWN,
     "keep one of each value: pass strings through sys.intern, and others through a dict"},
    {REMEDY_SHRINK, CONTAINER_ARRAY, "make each array no larger than its contents"},
    {REMEDY_SHRINK, CONTAINER_CHUNK,
     "a deque takes a chunk even when empty: for a few items, use a list"},
    {REMEDY_SHRINK, CONTAINER_UNKNOWN,
     "make each no larger than its contents: __slots__ for an instance's attributes, a list or "
     "tuple in place of a set or dict of a few items"},
    {REMEDY_DOUBLE, CONTAINER_ARRAY,
     "allocate the array once, or collect the parts in a list and concatenate them once"},
    {REMEDY_DOUBLE, CONTAINER_UNKNOWN, "append in place: to a bytearray, an io.StringIO or a list"},
    {0},
};

struct language python_language = {
    .runtime = &cpython,
    .next_array_size = next_list_size,
    .array_factor = 1.125,
    .advice = advice,
};
