// Maps a small C library where the dynamic loader, and so the program, cannot see it.
//
// Linked in the usual way, libunwind would bring libgcc_s and liblzma into every program, displace
// the copies that Julia or a conda environment ships under the same names, export a second
// `_Unwind_*` and `backtrace`, and open a pipe. Debian's static archive is not PIC.
#ifndef HEAPSHAPE_SYSTEM_PRIVATE_LIBRARY_H
#define HEAPSHAPE_SYSTEM_PRIVATE_LIBRARY_H

#include "preload/system/image.h"

struct private_import {
    const char *name;
    void *function;
};

// Binds imports to `overrides`, which a null name ends; then to libc; else to NULL. Dependencies
// are not loaded, constructors do not run, and TLS does not work. The library stays for good.
bool private_library_load(const char *path, const struct private_import *overrides,
                          struct image *image);

#endif
