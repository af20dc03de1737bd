// Whether a profile's numbers stand for a whole run. Those that do not are too low, and would pass
// any budget.
#ifndef HEAPSHAPE_ANALYSIS_FITNESS_H
#define HEAPSHAPE_ANALYSIS_FITNESS_H

#include "report/analysis/model.h"

// A sentence for each reason why they do not.
text_list fitness_faults(const struct model *model, bool allows_killed);

// The program of each process that ended without reaching its exit.
text_list fitness_killed_programs(const struct model *model);

#endif
