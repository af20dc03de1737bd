// The headline figures in words, each with its hedge, for the text report and the page alike.
#ifndef HEAPSHAPE_VIEWS_FIGURES_H
#define HEAPSHAPE_VIEWS_FIGURES_H

#include "report/model/model.h"

// Of the heap. `reallocs` and `regrown` are NULL if there were none.
struct figures {
    const char *allocated;  // "12.0 MB"
    const char *turnover;   // "turnover 2.0 times the peak"
    const char *peak;       // "10.0 MB"
    const char *peak_scope; // "with allocator overhead"
    const char *peak_parts; // "6.00 MB requested + about 4.00 MB allocator overhead; RSS about..."
    const char *reallocs;   // "9: 5 in place, 3 copied (2.10 KB), 1 remapped (262 KB)"
    const char *regrown;    // "1.05 MB moved by allocate, copy, free (inferred)"
    const char *frees;      // "80, and 2 of inherited or unseen blocks"
    const char *unfreed;    // "4.10 KB"
    const char *unfreed_in; // "in 1 block"
};

struct figures figures_of_model(const struct model *model);

// "6.00 MB", or "about 6.00 MB" where threads make it so. Without allocator overhead.
const char *figures_requested_peak(const struct process_use *use);

#endif
