// Judges a finding about small objects, and words all but its headline.
#ifndef HEAPSHAPE_FINDINGS_OBJECTS_VERDICT_H
#define HEAPSHAPE_FINDINGS_OBJECTS_VERDICT_H

#include "report/findings/objects.h"

void objects_verdict(const struct model *model, struct finding *finding, enum structure structure,
                     enum remedy remedy);

#endif
