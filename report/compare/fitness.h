// Whether a profile's numbers stand for a whole run. Those that do not are too low, and would pass
// any budget.
#ifndef HEAPSHAPE_COMPARE_FITNESS_H
#define HEAPSHAPE_COMPARE_FITNESS_H

#include "report/model/model.h"

enum fault_kind { FAULT_OTHER, FAULT_KILLED, FAULT_BLIND_SPOT, FAULT_KIND_COUNT };

struct fault {
    enum fault_kind kind;
    const char *text;
};

typedef VECTOR(struct fault) fault_list;

// Each reason why they do not.
fault_list fitness_faults(const struct model *model);

#endif
