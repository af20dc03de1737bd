// Reads one process's file from disk. Once the process has ended and is known to be gone, the file
// is sealed: it gains a checksum. A file that cannot be written is simply left as it is.
#ifndef HEAPSHAPE_PROFILE_PROCESS_FILE_H
#define HEAPSHAPE_PROFILE_PROCESS_FILE_H

#include "report/profile/profile.h"

// Sets the path, recording and ending. Returns NULL, or what is wrong.
const char *process_file_read(struct process *process, const char *path);

bool process_file_read_header(const char *path, struct format_header *header);

// Whether heapshape wrote it, even if it is now damaged.
bool process_file_is_ours(const char *path);

// For a process that the caller has waited for.
void process_file_store_status(const char *path, int wait_status);

#endif
