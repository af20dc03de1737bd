// The callsites that `check` leaves out. docs/ci.md describes the file.
#ifndef HEAPSHAPE_COMPARE_SUPPRESSIONS_H
#define HEAPSHAPE_COMPARE_SUPPRESSIONS_H

#include "report/model/groups.h"

struct suppression {
    const char *pattern;
    const char *origin; // FILE:LINE
    bool is_used;
};

typedef VECTOR(struct suppression) suppression_list;

// Ends the tool if the file cannot be read.
void suppressions_read(suppression_list *suppressions, const char *path);

// What a list leaves of one model.
struct suppressed {
    suppression_list list;
    bool *stacks;          // by index
    struct counters *kept; // by callsite index
};

// Marks the suppressions that match as used.
struct suppressed suppressions_apply(suppression_list suppressions, const struct model *model);

// Whether findings about the group are suppressed.
bool suppressions_cover(const struct suppressed *suppressed, const struct group *group);

// A layer's totals without what is suppressed. The recorder saw only the peak of all callsites
// together, so `peak_bytes` is then the most that the others are known to have held at once.
struct counters suppressions_remainder(const struct model *model, const struct layer_use *layer,
                                       const struct suppressed *suppressed);

// An estimate of the allocator's overhead for one of those totals, which counts bytes.
uint64_t suppressions_overhead(const struct layer_use *layer, const struct suppressed *suppressed,
                               enum counter counter);

// The part of what is left of `bytes` that reallocs kept without copying.
uint64_t suppressions_uncopied(const struct layer_use *layer, const struct suppressed *suppressed);

#endif
