// One census as a graph of who points to whom, by group and scaled up from the sample.
#ifndef HEAPSHAPE_MODEL_POINTER_GRAPH_H
#define HEAPSHAPE_MODEL_POINTER_GRAPH_H

#include "report/model/groups.h"

// A group's blocks, a module's static data, or the stacks.
struct vertex {
    struct table_entry entry;
    const void *key;
    struct holder holder;
    double live;
    double searched_small; // how many small blocks the searched ones stand for
    double wide;           // blocks
    double arrays;         // blocks that hold many pointers
    double in_arrays;      // pointers in those
    unsigned stride;
    VECTOR(struct edge *) incoming, outgoing;
};

// Each pointer is of one of three sorts.
struct edge {
    struct table_entry entry;
    struct {
        struct vertex *holder, *target;
    } key;
    double in_arrays;  // among many in one holder
    double links;      // between small blocks of one group
    double in_objects; // the rest
    double seen, pairs, close_pairs;
    unsigned stride;
    const struct frame *data; // where in static data most were seen
    uint32_t seen_at_data;
};

struct pointer_graph {
    struct table vertices, edges;
};

typedef void pointer_graph_reader(const struct pointer_graph *graph);

// The graph lasts only for the call.
void pointer_graph_each(const struct model *model, const struct process_use *use,
                        pointer_graph_reader *read);

#endif
