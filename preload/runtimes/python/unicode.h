// Reads a Python string. CPython's own encoder would allocate.
#ifndef HEAPSHAPE_RUNTIMES_PYTHON_UNICODE_H
#define HEAPSHAPE_RUNTIMES_PYTHON_UNICODE_H

#include "preload/system/text.h"

// As UTF-8, with the undecodable bytes of a file's name restored.
void unicode_encode(const void *string, struct text *text);

#endif
