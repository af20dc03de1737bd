// What the recorder knows of the CPython in this process. No header of Python's is needed.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_INTERPRETER_H
#define HEAPSHAPE_RUNTIMES_PYTHON_INTERPRETER_H

#include "preload/system/compiler.h"

// PyMemAllocatorDomain and PyMemAllocatorEx.
enum python_domain { PYTHON_RAW, PYTHON_BUFFERS, PYTHON_OBJECTS };
struct python_allocator {
    void *context;
    void *(*malloc)(void *context, size_t size);
    void *(*calloc)(void *context, size_t count, size_t size);
    void *(*realloc)(void *context, void *block, size_t size);
    void (*free)(void *context, void *block);
};

// Byte offsets in one minor version's structures. ABSENT where the version has no such field.
enum { ABSENT = UINT8_MAX };
struct python_layout {
    uint8_t minor;
    struct {
        uint8_t cframe, frame;
    } state;
    struct {
        uint8_t frame;
    } cframe;
    struct {
        uint8_t previous, code, instruction, owner;
    } frame;
    struct {
        uint8_t path, name, first_traceable, size;
    } code;
    struct {
        uint8_t ascii_size, compact_size;
    } string;
};

// The same in all of them.
enum { PYTHON_TYPE_SIZE = 32, PYTHON_TYPE_DEALLOC = 48 };
enum { PYTHON_STRING_LENGTH = 16, PYTHON_STRING_STATE = 32 };

#define PYTHON_FIELD(type, object, offset) (*(type *)((char *)(object) + (offset)))

// None of these functions allocates or needs the GIL.
struct python {
    struct python_layout layout;
    void *code_type, *type_type;
    void *(*own_thread_state)(void);
    void *(*main_interpreter)(void);
    int (*is_finalizing)(void);
    int (*line_at)(const void *code, int byte_offset);
    const char *(*allocator_name)(void);
    void (*get_allocator)(enum python_domain, struct python_allocator *);
    void (*set_allocator)(enum python_domain, struct python_allocator *);
};

extern INTERNAL struct python python;

bool interpreter_is_linked(void);
bool interpreter_is_free_threaded(void);

// Fills in `python`. Returns false for a version or build whose layout is not known.
bool interpreter_load(void);

#endif
