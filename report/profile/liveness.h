// Whether a recorded process still runs. A lock is no proof either way: overlayfs drops it, and
// another host's may not show.
#ifndef HEAPSHAPE_PROFILE_LIVENESS_H
#define HEAPSHAPE_PROFILE_LIVENESS_H

#include "preload/format.h"
#include "report/profile/ending.h"

// Whether a recorder holds its lock on the open file. Takes none, so readers never see each other.
bool liveness_is_locked(int file);

// Whether the process ran in this boot of this host and in our pid namespace.
bool liveness_is_local(const struct format_header *header);

// True only with proof.
bool liveness_is_gone(const struct format_header *header);

// For a process with no lock, that reached neither exit nor exec.
enum ending_kind liveness_find(const struct format_header *header, const char *path);

#endif
