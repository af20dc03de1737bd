// A process's live heap and RSS over time.
#ifndef HEAPSHAPE_VIEWS_TIMELINE_H
#define HEAPSHAPE_VIEWS_TIMELINE_H

#include "report/model/model.h"

struct timeline_point {
    uint64_t time_ns;
    uint64_t live_bytes; // the most since the previous point
    uint64_t rss_bytes;  // less our own memory; 0 if unknown
};

typedef VECTOR(struct timeline_point) timeline_points;

// Neighbours are merged into their highest values until at most `limit` points are left.
timeline_points timeline_of(const struct recording *recording, size_t limit);

#endif
