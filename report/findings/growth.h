// What the two kinds of growth share.
#ifndef HEAPSHAPE_FINDINGS_GROWTH_H
#define HEAPSHAPE_FINDINGS_GROWTH_H

#include "report/findings/finding.h"

// NULL if the arrays outgrew too little, or hardly grew at all.
struct finding *growth_finding(const struct finding_kind *kind, const struct arrays *arrays);

// Whether the steps are a good part of all calls; `part` is 50 for 2%.
bool growth_has_many_calls(const struct model *model, const struct arrays *arrays, unsigned part);

// "an array", "12 arrays"
const char *growth_subject(const struct arrays *arrays);

// Adds the rows for the lines, the sizes and the moves.
void growth_describe(struct finding *finding);

// "start each with a capacity of 512 B"; NULL unless the arrays end up alike.
const char *growth_reserve_advice(const struct arrays *arrays);

// wording_advise, with the calls to save.
void growth_advise(struct finding *finding, enum remedy remedy);

#endif
