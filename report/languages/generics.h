// Takes apart names with generic arguments, as C++ and Rust write them.
#ifndef HEAPSHAPE_LANGUAGES_GENERICS_H
#define HEAPSHAPE_LANGUAGES_GENERICS_H

#include <stddef.h>

// The argument at that position in the first `<...>` of `name`; NULL if there is none.
const char *generics_argument(const char *name, size_t position);

// `name` with each `old` in it replaced.
const char *generics_replace(const char *name, const char *old, const char *new);

// `name` without the arguments that begin with `start`, and that are not the first of their list.
const char *generics_drop(const char *name, const char *start);

#endif
