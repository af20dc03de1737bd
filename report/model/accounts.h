// Turns the recorded sites into the exact counters of stacks, callsites, processes and layers.
#ifndef HEAPSHAPE_MODEL_ACCOUNTS_H
#define HEAPSHAPE_MODEL_ACCOUNTS_H

#include "report/model/model.h"

// All but the peaks.
void accounts_count(struct model *model);

// Needs the groups and their shapes, for the overhead at the peak.
void accounts_share_peaks(struct model *model);

// Adds to a stack and to all that sums it up. `peak_bytes` must be 0, since peaks never add up.
void accounts_credit(struct model *model, struct process_use *process, struct stack_use *stack,
                     const struct counters *amounts);

#endif
