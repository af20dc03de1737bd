// The parts of a run with many processes that get a model of their own. Their number is bounded,
// so that a page's size and time stay linear in the profile's.
#ifndef HEAPSHAPE_VIEWS_SCOPES_H
#define HEAPSHAPE_VIEWS_SCOPES_H

#include "report/model/model.h"

// All the processes of one name. Merged as in a model: the peak is the highest.
struct program_use {
    struct table_entry entry;
    const char *key; // the name
    size_t process_count;
    struct counters totals;
    const struct model *model; // only for the heaviest, and if it differs from a process's
};

struct scopes {
    VECTOR(struct program_use *) programs; // in order of starting
    const struct model **process_models;   // by position in model.processes; only the heaviest
};

struct scopes scopes_build(const struct model *model);

#endif
