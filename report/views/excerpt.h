// Chooses what to keep of a list that is too long for a page, which can be sorted by any weight.
#ifndef HEAPSHAPE_VIEWS_EXCERPT_H
#define HEAPSHAPE_VIEWS_EXCERPT_H

#include "report/model/model.h"

typedef VECTOR(const struct counters *) counters_list;

// For each item, whether it is kept. The weights take turns to pick their heaviest.
bool *excerpt_choose(counters_list items, size_t limit);

// The same, but exactly the `count` heaviest by each weight are kept.
bool *excerpt_choose_by_each(counters_list items, size_t count);

struct excerpt_limits {
    size_t callsites; // in each layer, besides those of the findings
    size_t findings;
    size_t top; // if not 0, exactly the first so many callsites are kept
};

// A copy with fewer callsites and findings. Totals stay whole.
struct model *excerpt_of_model(const struct model *model, struct excerpt_limits limits);

// The callsites that the excerpt of a layer left out, with their sums as the totals.
struct layer_use excerpt_left_out(const struct layer_use *whole, const struct layer_use *excerpt);

#endif
