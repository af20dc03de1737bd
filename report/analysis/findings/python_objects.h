// One line of Python makes blocks of many sorts: a list's buffer, its tuples, their floats, and
// temporaries. Each sort has sites of its own, so a census tells how many of each were live.
#ifndef HEAPSHAPE_ANALYSIS_PYTHON_OBJECTS_H
#define HEAPSHAPE_ANALYSIS_PYTHON_OBJECTS_H

#include "report/analysis/findings/census.h"

// What one census says of one site.
struct python_sort {
    const struct format_site *site;
    double overhead_bytes; // of all its blocks ever
    double live;
    double held; // estimated pointers to them in arrays
    bool has_pointers;
};

// `line_live` is the number of live blocks of the site's callsite.
void python_objects_add(struct python_mix *mix, const struct python_sort *sort, double line_live);

// Makes the sighting's shares agree with its mix.
void python_objects_settle(struct sighting *sighting);

// Sets the finding's layout, and returns the bytes that its data would take in that.
double python_objects_flatten(struct finding *finding, double data_bytes);

#endif
