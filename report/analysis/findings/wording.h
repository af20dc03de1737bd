// Puts a finding into words: a headline that stands alone, the evidence, then advice that fits the
// language.
#ifndef HEAPSHAPE_ANALYSIS_WORDING_H
#define HEAPSHAPE_ANALYSIS_WORDING_H

#include "report/analysis/findings/finding.h"

void wording_describe_objects(struct finding *finding);
void wording_describe_growth(struct finding *finding);

// "words.c:15 in add_word, via strdup"
const char *wording_callsite(const struct callsite *callsite);

// "the static array `sprites` in a.out", "an array on a stack", or the callsite.
const char *wording_holder(const struct holder *holder);

// For the two describers.
PRINTF_LIKE(3)
void wording_add_row(struct finding *finding, const char *label, const char *format, ...);
void wording_add_callsite(struct finding *finding, const char *label,
                          const struct callsite *callsite);

// To two digits, for an estimate: 52,000.
const char *wording_rough_count(uint64_t count);

#endif
