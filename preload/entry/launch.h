// Notes each program that this one starts, so that the report can name those that left no file:
// static or setuid ones, and those whose environment lost LD_PRELOAD.
#ifndef HEAPSHAPE_ENTRY_LAUNCH_H
#define HEAPSHAPE_ENTRY_LAUNCH_H

#include "preload/format.h"

// Precedes the launch, since the record must be older than the program's file. `path` may be
// unreadable. NULL if nothing is recorded, which the next two accept.
struct format_launch *launch_begin(const char *path, uint32_t pid);

// The same for an exec, which also ends this program's recording.
struct format_launch *launch_begin_exec(const char *path);

// `pid` is 0 if the program did not start.
void launch_end(struct format_launch *launch, uint32_t pid);

// Precedes a signal to `pid`, which may be a program that is only just starting.
void launch_note_signal(int pid, int signal);

#endif
