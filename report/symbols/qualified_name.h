// gcc gives no mangled name to lambdas, or to other C++ functions that are private to their file.
#ifndef HEAPSHAPE_SYMBOLS_QUALIFIED_NAME_H
#define HEAPSHAPE_SYMBOLS_QUALIFIED_NAME_H

#include <elfutils/libdw.h>

// The function's name after those of the namespaces, classes and functions around it; or NULL.
const char *qualified_name(Dwarf_Die *function);

#endif
