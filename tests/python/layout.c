// Prints an interpreter's row of the table in preload/runtimes/python/interpreter.c.
#define Py_BUILD_CORE
#include <Python.h>
#include <frameobject.h>
#include <stddef.h>
#if PY_MINOR_VERSION >= 11
#include <internal/pycore_frame.h>
#endif

#define AT(type, field) printf(" %zu", offsetof(type, field))
#define SIZE(type) printf(" %zu", sizeof(type))
#define ABSENT printf(" ABSENT")

int main(void) {
    printf("%d", PY_MINOR_VERSION);
#if PY_MINOR_VERSION == 10
    AT(PyThreadState, cframe), AT(PyThreadState, frame), ABSENT;
    AT(PyFrameObject, f_back), AT(PyFrameObject, f_code), AT(PyFrameObject, f_lasti), ABSENT;
#elif PY_MINOR_VERSION <= 12
    AT(PyThreadState, cframe), ABSENT, AT(_PyCFrame, current_frame);
    AT(_PyInterpreterFrame, previous), AT(_PyInterpreterFrame, f_code);
    AT(_PyInterpreterFrame, prev_instr), AT(_PyInterpreterFrame, owner);
#else
    ABSENT, AT(PyThreadState, current_frame), ABSENT;
    AT(_PyInterpreterFrame, previous), AT(_PyInterpreterFrame, f_executable);
    AT(_PyInterpreterFrame, instr_ptr), AT(_PyInterpreterFrame, owner);
#endif
    AT(PyCodeObject, co_filename), AT(PyCodeObject, co_name);
#if PY_MINOR_VERSION == 10
    ABSENT, SIZE(PyCodeObject);
#else
    AT(PyCodeObject, _co_firsttraceable), AT(PyCodeObject, co_code_adaptive);
#endif
    SIZE(PyASCIIObject), SIZE(PyCompactUnicodeObject);
    return 0;
}
