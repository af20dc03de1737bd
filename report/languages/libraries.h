// What is known of code that is not the user's, whatever its language. docs/callsites.md lists it.
#ifndef HEAPSHAPE_LANGUAGES_LIBRARIES_H
#define HEAPSHAPE_LANGUAGES_LIBRARIES_H

#include <stdbool.h>

// A function that only passes a request on. Its name alone makes it one.
bool libraries_is_wrapper(const char *function);

// A function through which a language calls its allocator: all that it calls is that allocator.
bool libraries_is_allocator_entry(const char *function);

// Whether code belongs to a dependency: installed, vendored or fetched. `file` may be NULL.
bool libraries_is_dependency(const char *binary, const char *file);

// Whether a dependency's function, by its name, gives its caller what it allocates. Others allocate
// for purposes of their own.
bool libraries_hands_over(const char *function);

// Whether its name says that it duplicates a whole structure.
bool libraries_copies(const char *function);

// Whether its name says that it destroys what its caller had.
bool libraries_takes_back(const char *function);

// If `function` belongs to an allocator that is built on malloc and can be switched off, what to
// tell the user; else NULL. `callee` is what it called, and may be NULL.
const char *libraries_suballocator(const char *function, const char *callee);

#endif
