// Creates this process's file, with the header that says which process it is.
#ifndef HEAPSHAPE_ENTRY_OWN_FILE_H
#define HEAPSHAPE_ENTRY_OWN_FILE_H

#include "preload/format.h"
#include "preload/system/compiler.h"

// What the headers of this program and of its forked children begin as.
extern INTERNAL struct format_header own_file_template;

// Fills in the template. Once, after allocator_start.
void own_file_describe_program(void);

// Makes the template that of a child, which has just been forked.
void own_file_describe_child(void);

// Returns 0 or a negative errno. Needs the lock's private stack.
long own_file_create(void);

#endif
