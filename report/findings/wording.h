// What the kinds share in putting a finding into words: a headline that stands alone, the evidence,
// then advice that fits the language and the container.
#ifndef HEAPSHAPE_FINDINGS_WORDING_H
#define HEAPSHAPE_FINDINGS_WORDING_H

#include "report/findings/finding.h"

// "the static `sprites` in a.out", "an array on a stack", or the line.
const char *wording_holder(const struct holder *holder);

// "Point, 24 B each", "8 to 40 B each"
const char *wording_blocks(const struct finding *finding);

// To two digits, for an estimate: 52,000.
const char *wording_rough_count(uint64_t count);

PRINTF_LIKE(3)
void wording_add_row(struct finding *finding, const char *label, const char *format, ...);

// "words.c:15 in add_word, via strdup", with that line's source.
void wording_add_line(struct finding *finding, const char *label, const struct group *group);

// The same for the finding's own line, and then the line inside a dependency.
void wording_add_origin(struct finding *finding, const char *label);

// Sets the remedy and its advice. The gain is `allocations`, if any, and what the finding's other
// savings say. Out of the user's reach, the finding becomes a note that says so.
void wording_advise(struct finding *finding, enum remedy remedy, const char *allocations,
                    bool is_within_reach);

#endif
