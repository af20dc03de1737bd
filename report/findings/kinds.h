// The list of the kinds of finding.
#ifndef HEAPSHAPE_FINDINGS_KINDS_H
#define HEAPSHAPE_FINDINGS_KINDS_H

#include "report/findings/finding.h"

extern const struct finding_kind *const finding_kinds[];
extern const size_t finding_kind_count;

text_list kinds_names(void);

// model_build, with the findings.
const struct model *kinds_judge(const struct profile *profile, const struct selection *selection);

#endif
