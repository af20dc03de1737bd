// Which process came of which launch, and so what is missing from a profile. Pids repeat, above all
// across namespaces, so each file answers to one launch at most.
#ifndef HEAPSHAPE_PROFILE_LINEAGE_H
#define HEAPSHAPE_PROFILE_LINEAGE_H

#include "report/profile/profile.h"

// Once all processes have been added.
void lineage_trace(struct profile *profile);

// The last program that a process ran.
const struct process *lineage_last(const struct process *process);

#endif
