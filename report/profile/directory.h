// A profile on disk: a directory with a file for each process.
#ifndef HEAPSHAPE_PROFILE_DIRECTORY_H
#define HEAPSHAPE_PROFILE_DIRECTORY_H

#include "report/profile/profile.h"

// The paths of its process files, in order of pid. False, with errno set, if it cannot be listed.
bool directory_list(const char *directory, text_list *paths);

// Adds every readable process that is not there yet, and lists the others as unreadable. `path` may
// also be one process's file. Ends the tool if it is no profile at all.
void directory_read(struct profile *profile, const char *path);

// The profile in the current directory whose recording began last, or NULL.
const char *directory_find_newest(void);

// Any process that still records there, with only its file read; or NULL.
const struct process *directory_find_running(const char *directory);

// Deletes what heapshape wrote there, and nothing else.
void directory_clear(const char *directory);

// Stores how a run's first process ended, in the file of the last program that it ran. Returns
// false if that process left no file.
bool directory_store_status(const char *directory, uint64_t run, uint32_t pid, int wait_status);

#endif
