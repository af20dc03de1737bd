// The only lines that the library prints. All need the lock's private stack.
#ifndef HEAPSHAPE_ENTRY_MESSAGE_H
#define HEAPSHAPE_ENTRY_MESSAGE_H

#include "preload/system/compiler.h"

// Notes what standard error is. Nothing is ever written to a file that later takes its number.
void message_start(void);

// `error` is an errno value, or 0 if `subject` says it all.
void message_cannot_record(const char *subject, long error);

// On a terminal, the summary and the next command.
void message_at_exit(bool is_file_missing);

#endif
