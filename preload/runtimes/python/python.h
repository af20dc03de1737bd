// Counts CPython's objects, and puts Python's frames in the stacks.
//
//     interpreter  finds the interpreter, and knows its layouts
//     objects      stands in front of its object allocator
//     types        reads the type of an object
//     code         turns a frame into a function and a line
//     frames       turns a thread's frames into a node
//     stacks       joins them to the native frames below
//     shutdown     keeps the interpreter from freeing frames that are being read
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_PYTHON_H
#define HEAPSHAPE_RUNTIMES_PYTHON_PYTHON_H

#include "preload/runtimes/runtime.h"

extern INTERNAL const struct runtime python_runtime;

#endif
