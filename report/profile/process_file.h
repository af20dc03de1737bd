// Reads one process's file from disk, and seals it once the process is gone: the file loses its
// unused length and gains a checksum. A file that cannot be written is simply left as it is.
#ifndef HEAPSHAPE_PROFILE_PROCESS_FILE_H
#define HEAPSHAPE_PROFILE_PROCESS_FILE_H

#include "report/profile/profile.h"

// Sets the path, recording and state. Returns NULL, or what is wrong.
const char *process_file_read(struct process *process, const char *path);

bool process_file_read_header(const char *path, struct format_header *header);
bool process_file_is_in_use(const char *path);

// Whether heapshape wrote it, even if it is now damaged.
bool process_file_is_ours(const char *path);

void process_file_store_status(const char *path, int wait_status);

#endif
