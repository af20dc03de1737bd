#include "preload/runtimes/python/interpreter.h"

#include <string.h>

#include "preload/system/image.h"
#include "preload/system/text.h"

INHERITED struct python python;

// tests/python/layout.c prints a row from an interpreter's headers.
static const struct python_layout layouts[] = {
    {10, {48, 24}, {ABSENT}, {24, 32, 96, ABSENT}, {104, 112, ABSENT, 176}, {48, 72}},
    {11, {56, ABSENT}, {8}, {48, 32, 56, 69}, {112, 120, 168, 184}, {48, 72}},
    {12, {56, ABSENT}, {0}, {8, 0, 56, 70}, {112, 120, 176, 192}, {40, 56}},
    {13, {ABSENT, 72}, {ABSENT}, {8, 0, 56, 70}, {112, 120, 184, 200}, {40, 56}},
};

static void *find(const char *name) { return image_find_from(image_first(), name); }

bool interpreter_is_linked(void) { return find("Py_GetVersion") != NULL; }

bool interpreter_is_free_threaded(void) { return find("_Py_MergeZeroLocalRefcount") != NULL; }

// Layouts still change in alphas and betas, as in "3.13.0b1".
static const struct python_layout *layout_of_version(const char *version) {
    if (text_read_number(&version, 10) != 3) return NULL;
    uint64_t minor = text_read_number(&version, 10);
    text_read_number(&version, 10);
    if (version[-1] == 'a' || version[-1] == 'b') return NULL;
    for (size_t i = 0; i < LENGTH(layouts); i++)
        if (layouts[i].minor == minor) return &layouts[i];
    return NULL;
}

static bool is_usual_build(void) {
    bool is_debug_build = find("_Py_NegativeRefcount") != NULL;
    if (is_debug_build || interpreter_is_free_threaded()) return false;
    return PYTHON_FIELD(size_t, python.code_type, PYTHON_TYPE_SIZE) == python.layout.code.size;
}

bool interpreter_load(void) {
    const char *(*version)(void) = find("Py_GetVersion");
    const struct python_layout *layout = layout_of_version(version());
    if (!layout) return false;
    python.layout = *layout;
    const char *is_finalizing = layout->minor < 13 ? "_Py_IsFinalizing" : "Py_IsFinalizing";
    return (python.code_type = find("PyCode_Type")) && (python.type_type = find("PyType_Type")) &&
           (python.own_thread_state = find("PyGILState_GetThisThreadState")) &&
           (python.main_interpreter = find("PyInterpreterState_Main")) &&
           (python.is_finalizing = find(is_finalizing)) &&
           (python.line_at = find("PyCode_Addr2Line")) &&
           (python.allocator_name = find("_PyMem_GetCurrentAllocatorName")) &&
           (python.get_allocator = find("PyMem_GetAllocator")) &&
           (python.set_allocator = find("PyMem_SetAllocator")) && is_usual_build();
}
