// Stands in front of CPython's allocators for objects and for their buffers. Each request counts
// once, here, whether a pool serves it or it is passed on to malloc.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_OBJECTS_H
#define HEAPSHAPE_RUNTIMES_PYTHON_OBJECTS_H

// For each start of the interpreter, before its first object.
void objects_hook(void);

#endif
